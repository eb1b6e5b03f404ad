-- Every entry gets its key, so each worklog starts with an empty tail.
ALTER TABLE "Worklog" ADD COLUMN "tail" TEXT COLLATE "C" NOT NULL DEFAULT '';
ALTER TABLE "Worklog" ALTER COLUMN "tail" DROP DEFAULT;
DROP INDEX "Entry_mindId_worklogId_position_idx";
INSERT INTO "EntryKey" ("mindId", "worklogId", "kind", "position", "agent", "createdAt")
SELECT "mindId", "worklogId", "kind", "position", "agent", "createdAt" FROM "Entry" WHERE true ON CONFLICT DO NOTHING;
CREATE INDEX "EntryKey_mindId_worklogId_position_idx" ON "EntryKey"("mindId", "worklogId", "position") WHERE ("kind" <> '');

-- The planner takes each table for one mind, so it must take positions for unique. Many small minds share theirs.
ALTER TABLE "Entry" ALTER "position" SET (n_distinct = -1);
ALTER TABLE "Event" ALTER "position" SET (n_distinct = -1);
