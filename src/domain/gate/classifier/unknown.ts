/**
 * Stands for text that exists only at run time, such as the value of `$X`. Being a character (one
 * that Unicode never assigns), it survives when an argument is parsed again, as in `sh -c "rm $X"`.
 */
export const UNKNOWN = '\uffff';

/** Unknown text that cannot be an option, such as a commit id or a path that `find` prints. */
export const UNKNOWN_OPERAND = `@${UNKNOWN}`;

export const UNKNOWN_GIT_PATH = `${UNKNOWN}/.git/${UNKNOWN}`;

export const isKnown = (text: string): boolean => !text.includes(UNKNOWN);

export const mayBeAnything = (text: string): boolean => text.startsWith(UNKNOWN);
