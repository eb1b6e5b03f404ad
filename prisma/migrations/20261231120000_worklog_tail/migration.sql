-- Every entry gets its key, so each worklog starts with an empty tail.
-- SQLite can add a required column with no default only by copying the table.
CREATE TABLE "new_Worklog" (
    "mindId" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "taskId" TEXT,
    "title" TEXT,
    "agent" TEXT,
    "status" TEXT NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "bytes" BIGINT NOT NULL,
    "lastHash" TEXT,
    "position" BIGINT NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "updatedAt" BIGINT NOT NULL,
    "closedAt" BIGINT,
    "latestAgent" TEXT,
    "repository" TEXT,
    "claimGeneration" INTEGER NOT NULL DEFAULT 0,
    "claimAgent" TEXT,
    "claimTtlMs" BIGINT,
    "claimExpiresAt" BIGINT,
    "recorded" BOOLEAN NOT NULL DEFAULT false,
    "backdated" BOOLEAN NOT NULL DEFAULT false,
    "labels" TEXT,
    "priority" INTEGER NOT NULL DEFAULT 0,
    "queuePosition" BIGINT,
    "claimDueAt" BIGINT,
    "claimQuietUntil" BIGINT,
    "tail" TEXT NOT NULL,

    PRIMARY KEY ("mindId", "id")
);
INSERT INTO "new_Worklog" SELECT
    "mindId", "id", "taskId", "title", "agent", "status", "entryCount", "bytes", "lastHash", "position", "createdAt",
    "updatedAt", "closedAt", "latestAgent", "repository", "claimGeneration", "claimAgent", "claimTtlMs",
    "claimExpiresAt", "recorded", "backdated", "labels", "priority", "queuePosition", "claimDueAt", "claimQuietUntil",
    ''
FROM "Worklog";
DROP TABLE "Worklog";
ALTER TABLE "new_Worklog" RENAME TO "Worklog";
CREATE INDEX "Worklog_mindId_position_idx" ON "Worklog"("mindId", "position");
CREATE INDEX "Worklog_mindId_status_position_idx" ON "Worklog"("mindId", "status", "position");
CREATE INDEX "Worklog_mindId_updatedAt_position_idx" ON "Worklog"("mindId", "updatedAt", "position");
CREATE INDEX "Worklog_backdated_idx" ON "Worklog"("mindId", "backdated", "updatedAt", "position") WHERE "backdated";
CREATE INDEX "Worklog_mindId_claimExpiresAt_idx" ON "Worklog"("mindId", "claimExpiresAt") WHERE "claimExpiresAt" IS NOT NULL;
CREATE INDEX "Worklog_mindId_claimDueAt_idx" ON "Worklog"("mindId", "claimDueAt") WHERE "claimDueAt" IS NOT NULL;
CREATE INDEX "Worklog_mindId_agent_status_position_idx" ON "Worklog"("mindId", "agent", "status", "position") WHERE "agent" IS NOT NULL;
CREATE INDEX "Worklog_mindId_latestAgent_status_position_idx" ON "Worklog"("mindId", "latestAgent", "status", "position") WHERE "latestAgent" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_status_position_idx" ON "Worklog"("mindId", "repository", "status", "position") WHERE "repository" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_agent_status_position_idx" ON "Worklog"("mindId", "repository", "agent", "status", "position") WHERE "repository" IS NOT NULL;
CREATE INDEX "Worklog_mindId_repository_latestAgent_status_position_idx" ON "Worklog"("mindId", "repository", "latestAgent", "status", "position") WHERE "repository" IS NOT NULL;
CREATE UNIQUE INDEX "Worklog_mindId_taskId_key" ON "Worklog"("mindId", "taskId");

DROP INDEX "Entry_mindId_worklogId_position_idx";
INSERT INTO "EntryKey" ("mindId", "worklogId", "kind", "position", "agent", "createdAt")
SELECT "mindId", "worklogId", "kind", "position", "agent", "createdAt" FROM "Entry" WHERE true ON CONFLICT DO NOTHING;
CREATE INDEX "EntryKey_mindId_worklogId_position_idx" ON "EntryKey"("mindId", "worklogId", "position") WHERE "kind" <> '';
