/** Told how far a long operation has come. Throwing from it stops the operation. */
export type Progress = (done: number, total: number) => void;
