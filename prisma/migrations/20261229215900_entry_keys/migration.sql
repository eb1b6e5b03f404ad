DROP INDEX "Entry_mindId_worklogId_kind_position_idx";
DROP INDEX "Entry_mindId_worklogId_agent_kind_position_idx";

CREATE TABLE "EntryKey" (
    "mindId" INTEGER NOT NULL,
    "worklogId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "agent" TEXT,
    "createdAt" BIGINT NOT NULL,

    PRIMARY KEY ("mindId", "worklogId", "kind", "position")
) WITHOUT ROWID;
INSERT INTO "EntryKey" ("mindId", "worklogId", "kind", "position", "agent", "createdAt")
SELECT "mindId", "worklogId", "kind", "position", "agent", "createdAt" FROM "Entry";
CREATE INDEX "EntryKey_mindId_worklogId_agent_kind_position_idx" ON "EntryKey"("mindId", "worklogId", "agent", "kind", "position") WHERE "agent" IS NOT NULL;
