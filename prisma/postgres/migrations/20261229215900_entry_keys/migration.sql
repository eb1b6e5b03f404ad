DROP INDEX "Entry_mindId_worklogId_kind_position_idx";
DROP INDEX "Entry_mindId_worklogId_agent_kind_position_idx";

CREATE TABLE "EntryKey" (
    "mindId" INTEGER NOT NULL,
    "worklogId" TEXT COLLATE "C" NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "position" BIGINT NOT NULL,
    "agent" TEXT COLLATE "C",
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "EntryKey_pkey" PRIMARY KEY ("mindId", "worklogId", "kind", "position")
);
INSERT INTO "EntryKey" ("mindId", "worklogId", "kind", "position", "agent", "createdAt")
SELECT "mindId", "worklogId", "kind", "position", "agent", "createdAt" FROM "Entry";
CREATE INDEX "EntryKey_mindId_worklogId_agent_kind_position_idx" ON "EntryKey"("mindId", "worklogId", "agent", "kind", "position") WHERE ("agent" IS NOT NULL);

-- Counts of distinct values for the planner, as the entries have.
ALTER TABLE "EntryKey"
    ALTER "mindId" SET (n_distinct = 1),
    ALTER "worklogId" SET (n_distinct = 30),
    ALTER "kind" SET (n_distinct = 10),
    ALTER "agent" SET (n_distinct = 10);
