CREATE TABLE "EntryByAgent" (
    "mindId" INTEGER NOT NULL,
    "agent" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "position" BIGINT NOT NULL,
    "worklogId" TEXT COLLATE "C" NOT NULL,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "EntryByAgent_pkey" PRIMARY KEY ("mindId", "agent", "kind", "position")
);
INSERT INTO "EntryByAgent" ("mindId", "agent", "kind", "position", "worklogId", "createdAt")
SELECT "mindId", "agent", "kind", "position", "worklogId", "createdAt" FROM "Entry" WHERE "agent" IS NOT NULL;
ALTER TABLE "EntryByAgent" ALTER "mindId" SET (n_distinct = 1), ALTER "agent" SET (n_distinct = 10), ALTER "kind" SET (n_distinct = 10);
DROP INDEX "Entry_mindId_agent_kind_position_idx";

CREATE TABLE "EventByTask" (
    "mindId" INTEGER NOT NULL,
    "taskId" TEXT COLLATE "C" NOT NULL,
    "type" TEXT COLLATE "C" NOT NULL,
    "position" BIGINT NOT NULL,
    "at" BIGINT NOT NULL,

    CONSTRAINT "EventByTask_pkey" PRIMARY KEY ("mindId", "taskId", "type", "position")
);
INSERT INTO "EventByTask" ("mindId", "taskId", "type", "position", "at")
SELECT "mindId", "taskId", "type", "position", "at" FROM "Event" WHERE "taskId" IS NOT NULL;
ALTER TABLE "EventByTask" ALTER "mindId" SET (n_distinct = 1), ALTER "taskId" SET (n_distinct = 10), ALTER "type" SET (n_distinct = 10);
DROP INDEX "Event_task_idx";
