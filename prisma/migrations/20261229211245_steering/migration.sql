ALTER TABLE "Event" ADD COLUMN "subjectId" TEXT;
ALTER TABLE "Thread" ADD COLUMN "hold" TEXT;

-- The server adds the open questions of an earlier release before it serves, in the upgrade step for threads.
CREATE TABLE "Question" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "ledgerId" TEXT,
    "position" BIGINT NOT NULL,
    "source" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "agent" TEXT,
    "askedAt" BIGINT NOT NULL,
    "closedAt" BIGINT,
    "answeredBy" TEXT,
    "messageId" TEXT,
    "text" TEXT NOT NULL,
    "answer" TEXT,

    PRIMARY KEY ("mindId", "id")
);
CREATE INDEX "Question_mindId_position_idx" ON "Question"("mindId", "position");
CREATE INDEX "Question_mindId_status_position_idx" ON "Question"("mindId", "status", "position");
CREATE INDEX "Question_mindId_threadId_position_idx" ON "Question"("mindId", "threadId", "position");
CREATE INDEX "Question_mindId_threadId_status_position_idx" ON "Question"("mindId", "threadId", "status", "position");
CREATE INDEX "Question_mindId_closedAt_idx" ON "Question"("mindId", "closedAt");

CREATE TABLE "Message" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "threadId" TEXT NOT NULL,
    "ledgerId" TEXT,
    "position" BIGINT NOT NULL,
    "sentBy" TEXT NOT NULL,
    "sentAt" BIGINT NOT NULL,
    "deliveredAt" BIGINT,
    "deliveredBy" TEXT,
    "questionId" TEXT,
    "question" TEXT,
    "text" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "id")
);
CREATE INDEX "Message_mindId_threadId_position_idx" ON "Message"("mindId", "threadId", "position");
CREATE INDEX "Message_mindId_deliveredAt_idx" ON "Message"("mindId", "deliveredAt");
