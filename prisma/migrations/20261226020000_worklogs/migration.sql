-- The old search index can hold the terms of deleted worklogs. Its pages are wiped as they are freed.
PRAGMA secure_delete = ON;

ALTER TABLE "Worklog" ADD COLUMN "latestAgent" TEXT;
ALTER TABLE "Worklog" ADD COLUMN "repository" TEXT;
ALTER TABLE "Worklog" ADD COLUMN "claimGeneration" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Worklog" ADD COLUMN "claimAgent" TEXT;
ALTER TABLE "Worklog" ADD COLUMN "claimTtlMs" BIGINT;
ALTER TABLE "Worklog" ADD COLUMN "claimExpiresAt" BIGINT;

CREATE TABLE "WorklogName" (
    "mindId" INTEGER NOT NULL,
    "worklogId" TEXT NOT NULL,
    "key" BIGINT NOT NULL,
    "text" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "worklogId")
);

CREATE TABLE "WorklogCount" (
    "mindId" INTEGER NOT NULL,
    "agent" TEXT NOT NULL,
    "repository" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("mindId", "agent", "repository", "status")
);

CREATE TABLE "EntryCount" (
    "mindId" INTEGER NOT NULL,
    "size" TEXT NOT NULL,
    "start" BIGINT NOT NULL,
    "kind" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("mindId", "size", "start", "kind")
);

CREATE TABLE "Agent" (
    "mindId" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "lastActiveAt" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "name")
);

CREATE TABLE "Reindex" (
    "mindId" INTEGER NOT NULL,
    "lastEntry" BIGINT NOT NULL,
    "lastWorklog" BIGINT NOT NULL,

    PRIMARY KEY ("mindId")
);

CREATE UNIQUE INDEX "WorklogName_mindId_key_key" ON "WorklogName"("mindId", "key");
CREATE INDEX "Agent_mindId_position_idx" ON "Agent"("mindId", "position");
CREATE INDEX "AgentTask_mindId_createdAt_uuid_idx" ON "AgentTask"("mindId", "createdAt", "uuid");

CREATE INDEX "Worklog_mindId_updatedAt_position_idx" ON "Worklog"("mindId", "updatedAt", "position");
CREATE INDEX "Worklog_mindId_claimExpiresAt_idx" ON "Worklog"("mindId", "claimExpiresAt") WHERE "claimExpiresAt" IS NOT NULL;
CREATE INDEX "Worklog_mindId_agent_status_position_idx" ON "Worklog"("mindId", "agent", "status", "position") WHERE "agent" IS NOT NULL;
CREATE INDEX "Worklog_mindId_latestAgent_status_position_idx" ON "Worklog"("mindId", "latestAgent", "status", "position") WHERE "latestAgent" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_status_position_idx" ON "Worklog"("mindId", "repository", "status", "position") WHERE "repository" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_agent_status_position_idx" ON "Worklog"("mindId", "repository", "agent", "status", "position") WHERE "repository" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_latestAgent_status_position_idx" ON "Worklog"("mindId", "repository", "latestAgent", "status", "position") WHERE "repository" IS NOT NULL;

DROP INDEX "Entry_briefing_idx";
DROP INDEX "Entry_mindId_agent_position_idx";
CREATE INDEX "Entry_mindId_worklogId_kind_position_idx" ON "Entry"("mindId", "worklogId", "kind", "position");
CREATE INDEX "Entry_mindId_agent_kind_position_idx" ON "Entry"("mindId", "agent", "kind", "position") WHERE "agent" IS NOT NULL;
CREATE INDEX "Entry_mindId_worklogId_agent_kind_position_idx" ON "Entry"("mindId", "worklogId", "agent", "kind", "position") WHERE "agent" IS NOT NULL;

-- Every commit adds a segment. Merging eight at a time, and not four, rewrites each term less often.
INSERT INTO "EntrySearch" ("EntrySearch", rank) VALUES ('automerge', 8);

-- The server fills the search index and the counts before it serves.
INSERT INTO "EntrySearch" ("EntrySearch") VALUES ('delete-all');
INSERT INTO "Reindex" ("mindId", "lastEntry", "lastWorklog") SELECT "id", 0, 0 FROM "Mind";
