ALTER TABLE "Entry" ADD COLUMN "refs" TEXT COLLATE "C";
ALTER TABLE "Worklog" ADD COLUMN "recorded" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Entry" ADD COLUMN "recorded" TEXT COLLATE "C";
ALTER TABLE "Entry" ADD COLUMN "backdated" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "Worklog" ADD COLUMN "backdated" BOOLEAN NOT NULL DEFAULT false;

DROP INDEX "Entry_mindId_createdAt_position_idx";
CREATE INDEX "Entry_mindId_backdated_createdAt_position_idx" ON "Entry"("mindId", "backdated", "createdAt", "position");
CREATE INDEX "Worklog_backdated_idx" ON "Worklog"("mindId", "backdated", "updatedAt", "position") WHERE "backdated";

-- The server marks what hooks recorded, fills in its refs, and rebuilds the search index and the counts, before it serves.
-- Keys from 2^39 + 2^38 on are those of threads, which stay.
DELETE FROM "EntrySearch" WHERE "position" < 824633720832;
DELETE FROM "WorklogName";
DELETE FROM "WorklogCount";
DELETE FROM "EntryCount";
DELETE FROM "Agent";
DELETE FROM "Reindex";
INSERT INTO "Reindex" ("mindId", "lastEntry", "lastWorklog") SELECT "id", 0, 0 FROM "Mind";
