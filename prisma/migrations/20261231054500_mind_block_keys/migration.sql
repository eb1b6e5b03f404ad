CREATE TABLE "EntryByAgent" (
    "mindId" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "worklogId" TEXT NOT NULL,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "agent", "kind", "position")
) WITHOUT ROWID;
INSERT INTO "EntryByAgent" ("mindId", "agent", "kind", "position", "worklogId", "createdAt")
SELECT "mindId", "agent", "kind", "position", "worklogId", "createdAt" FROM "Entry" WHERE "agent" IS NOT NULL;
DROP INDEX "Entry_mindId_agent_kind_position_idx";

CREATE TABLE "EventByTask" (
    "mindId" INTEGER NOT NULL,
    "taskId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "at" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "taskId", "type", "position")
) WITHOUT ROWID;
INSERT INTO "EventByTask" ("mindId", "taskId", "type", "position", "at")
SELECT "mindId", "taskId", "type", "position", "at" FROM "Event" WHERE "taskId" IS NOT NULL;
DROP INDEX "Event_task_idx";
