ALTER TABLE "Event" ADD COLUMN "subjectId" TEXT COLLATE "C";
ALTER TABLE "Thread" ADD COLUMN "hold" TEXT COLLATE "C";

-- The server adds the open questions of an earlier release before it serves, in the upgrade step for threads.
CREATE TABLE "Question" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "ledgerId" TEXT COLLATE "C",
    "position" BIGINT NOT NULL,
    "source" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "agent" TEXT COLLATE "C",
    "askedAt" BIGINT NOT NULL,
    "closedAt" BIGINT,
    "answeredBy" TEXT COLLATE "C",
    "messageId" TEXT COLLATE "C",
    "text" TEXT COLLATE "C" NOT NULL,
    "answer" TEXT COLLATE "C",

    CONSTRAINT "Question_pkey" PRIMARY KEY ("mindId", "id")
);
CREATE INDEX "Question_mindId_position_idx" ON "Question"("mindId", "position");
CREATE INDEX "Question_mindId_status_position_idx" ON "Question"("mindId", "status", "position");
CREATE INDEX "Question_mindId_threadId_position_idx" ON "Question"("mindId", "threadId", "position");
CREATE INDEX "Question_mindId_threadId_status_position_idx" ON "Question"("mindId", "threadId", "status", "position");
CREATE INDEX "Question_mindId_closedAt_idx" ON "Question"("mindId", "closedAt");

CREATE TABLE "Message" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT COLLATE "C" NOT NULL,
    "threadId" TEXT COLLATE "C" NOT NULL,
    "ledgerId" TEXT COLLATE "C",
    "position" BIGINT NOT NULL,
    "sentBy" TEXT COLLATE "C" NOT NULL,
    "sentAt" BIGINT NOT NULL,
    "deliveredAt" BIGINT,
    "deliveredBy" TEXT COLLATE "C",
    "questionId" TEXT COLLATE "C",
    "question" TEXT COLLATE "C",
    "text" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "Message_pkey" PRIMARY KEY ("mindId", "id")
);
CREATE INDEX "Message_mindId_threadId_position_idx" ON "Message"("mindId", "threadId", "position");
CREATE INDEX "Message_mindId_deliveredAt_idx" ON "Message"("mindId", "deliveredAt");

-- Counts of distinct values for the planner, as in the first migration.
ALTER TABLE "Question" ALTER "mindId" SET (n_distinct = 1), ALTER "status" SET (n_distinct = 3), ALTER "threadId" SET (n_distinct = -0.2);
ALTER TABLE "Message" ALTER "mindId" SET (n_distinct = 1), ALTER "threadId" SET (n_distinct = -0.2);
