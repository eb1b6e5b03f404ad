ALTER TABLE "Event" ADD COLUMN "agent" TEXT COLLATE "C";
ALTER TABLE "Event" ADD COLUMN "claimGeneration" INTEGER;
CREATE INDEX "Event_time_idx" ON "Event"("mindId", "at", "position") WHERE (("position" % 32) = 0);

ALTER TABLE "Worklog" ADD COLUMN "labels" TEXT COLLATE "C";
ALTER TABLE "Worklog" ADD COLUMN "priority" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Worklog" ADD COLUMN "queuePosition" BIGINT;
ALTER TABLE "Worklog" ADD COLUMN "claimDueAt" BIGINT;
ALTER TABLE "Worklog" ADD COLUMN "claimQuietUntil" BIGINT;
CREATE INDEX "Worklog_mindId_claimDueAt_idx" ON "Worklog"("mindId", "claimDueAt") WHERE ("claimDueAt" IS NOT NULL);

-- The server fills the queue before it serves, in the step that the migration of refs asks for.
CREATE TABLE "QueuedTask" (
    "mindId" INTEGER NOT NULL,
    "worklogId" TEXT COLLATE "C" NOT NULL,
    "lane" TEXT COLLATE "C" NOT NULL,
    "rank" INTEGER NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "position" BIGINT NOT NULL,

    CONSTRAINT "QueuedTask_pkey" PRIMARY KEY ("mindId", "worklogId", "lane")
);
CREATE INDEX "QueuedTask_mindId_lane_rank_createdAt_position_idx" ON "QueuedTask"("mindId", "lane", "rank", "createdAt", "position");

CREATE TABLE "DeletedClaim" (
    "mindId" INTEGER NOT NULL,
    "taskHash" TEXT COLLATE "C" NOT NULL,
    "generation" INTEGER NOT NULL,
    "holderHash" TEXT COLLATE "C",
    "heldUntil" BIGINT,

    CONSTRAINT "DeletedClaim_pkey" PRIMARY KEY ("mindId", "taskHash")
);

-- Counts of distinct values for the planner, as in the first migration.
ALTER TABLE "QueuedTask" ALTER "mindId" SET (n_distinct = 1), ALTER "lane" SET (n_distinct = 10);
ALTER TABLE "DeletedClaim" ALTER "mindId" SET (n_distinct = 1);
