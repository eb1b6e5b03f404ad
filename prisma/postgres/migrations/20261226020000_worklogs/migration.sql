ALTER TABLE "Worklog" ADD COLUMN "latestAgent" TEXT COLLATE "C";
ALTER TABLE "Worklog" ADD COLUMN "repository" TEXT COLLATE "C";
ALTER TABLE "Worklog" ADD COLUMN "claimGeneration" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Worklog" ADD COLUMN "claimAgent" TEXT COLLATE "C";
ALTER TABLE "Worklog" ADD COLUMN "claimTtlMs" BIGINT;
ALTER TABLE "Worklog" ADD COLUMN "claimExpiresAt" BIGINT;

CREATE TABLE "WorklogName" (
    "mindId" INTEGER NOT NULL,
    "worklogId" TEXT COLLATE "C" NOT NULL,
    "key" BIGINT NOT NULL,
    "text" TEXT COLLATE "C" NOT NULL,

    CONSTRAINT "WorklogName_pkey" PRIMARY KEY ("mindId", "worklogId")
);

CREATE TABLE "WorklogCount" (
    "mindId" INTEGER NOT NULL,
    "agent" TEXT COLLATE "C" NOT NULL,
    "repository" TEXT COLLATE "C" NOT NULL,
    "status" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "WorklogCount_pkey" PRIMARY KEY ("mindId", "agent", "repository", "status")
);

CREATE TABLE "EntryCount" (
    "mindId" INTEGER NOT NULL,
    "size" TEXT COLLATE "C" NOT NULL,
    "start" BIGINT NOT NULL,
    "kind" TEXT COLLATE "C" NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "EntryCount_pkey" PRIMARY KEY ("mindId", "size", "start", "kind")
);

CREATE TABLE "Agent" (
    "mindId" INTEGER NOT NULL,
    "name" TEXT COLLATE "C" NOT NULL,
    "entryCount" INTEGER NOT NULL,
    "position" BIGINT NOT NULL,
    "lastActiveAt" BIGINT NOT NULL,

    CONSTRAINT "Agent_pkey" PRIMARY KEY ("mindId", "name")
);

CREATE TABLE "Reindex" (
    "mindId" INTEGER NOT NULL,
    "lastEntry" BIGINT NOT NULL,
    "lastWorklog" BIGINT NOT NULL,

    CONSTRAINT "Reindex_pkey" PRIMARY KEY ("mindId")
);

CREATE UNIQUE INDEX "WorklogName_mindId_key_key" ON "WorklogName"("mindId", "key");
CREATE INDEX "Agent_mindId_position_idx" ON "Agent"("mindId", "position");
CREATE INDEX "AgentTask_mindId_createdAt_uuid_idx" ON "AgentTask"("mindId", "createdAt", "uuid");

CREATE INDEX "Worklog_mindId_updatedAt_position_idx" ON "Worklog"("mindId", "updatedAt", "position");
CREATE INDEX "Worklog_mindId_claimExpiresAt_idx" ON "Worklog"("mindId", "claimExpiresAt") WHERE ("claimExpiresAt" IS NOT NULL);
CREATE INDEX "Worklog_mindId_agent_status_position_idx" ON "Worklog"("mindId", "agent", "status", "position") WHERE ("agent" IS NOT NULL);
CREATE INDEX "Worklog_mindId_latestAgent_status_position_idx" ON "Worklog"("mindId", "latestAgent", "status", "position") WHERE ("latestAgent" IS NOT NULL);
CREATE INDEX "Worklog_mindId_repository_status_position_idx" ON "Worklog"("mindId", "repository", "status", "position") WHERE ("repository" IS NOT NULL);
CREATE INDEX "Worklog_mindId_repository_agent_status_position_idx" ON "Worklog"("mindId", "repository", "agent", "status", "position") WHERE ("repository" IS NOT NULL);
CREATE INDEX "Worklog_mindId_repository_latestAgent_status_position_idx" ON "Worklog"("mindId", "repository", "latestAgent", "status", "position") WHERE ("repository" IS NOT NULL);

DROP INDEX "Entry_briefing_idx";
DROP INDEX "Entry_mindId_agent_position_idx";
CREATE INDEX "Entry_mindId_worklogId_kind_position_idx" ON "Entry"("mindId", "worklogId", "kind", "position");
CREATE INDEX "Entry_mindId_agent_kind_position_idx" ON "Entry"("mindId", "agent", "kind", "position") WHERE ("agent" IS NOT NULL);
CREATE INDEX "Entry_mindId_worklogId_agent_kind_position_idx" ON "Entry"("mindId", "worklogId", "agent", "kind", "position") WHERE ("agent" IS NOT NULL);

-- The server fills the search index and the counts before it serves.
TRUNCATE "EntrySearch";
INSERT INTO "Reindex" ("mindId", "lastEntry", "lastWorklog") SELECT "id", 0, 0 FROM "Mind";

-- Counts of distinct values for the planner, as in the first migration. They are low, so that an index with
-- one more filter column is estimated to read fewer rows: with high ones, every index is estimated at one row.
ALTER TABLE "Entry"
    ALTER "worklogId" SET (n_distinct = 30),
    ALTER "agent" SET (n_distinct = 10),
    ALTER "kind" SET (n_distinct = 10);
ALTER TABLE "Worklog"
    ALTER "status" SET (n_distinct = 10),
    ALTER "agent" SET (n_distinct = 10),
    ALTER "latestAgent" SET (n_distinct = 10),
    ALTER "repository" SET (n_distinct = 10);
ALTER TABLE "WorklogName" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "WorklogCount" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "EntryCount" ALTER "mindId" SET (n_distinct = 1);
ALTER TABLE "Agent" ALTER "mindId" SET (n_distinct = 1);

-- They take effect when a table is analysed with a row in it. The row has a mind that cannot exist.
DO $$
DECLARE
    name text;
    filler jsonb;
    is_empty boolean;
BEGIN
    FOREACH name IN ARRAY '{Entry, Worklog, WorklogName, WorklogCount, EntryCount, Agent}'::text[]
    LOOP
        SELECT jsonb_object_agg(attname, '-1'::text) INTO filler
        FROM pg_attribute WHERE attrelid = quote_ident(name)::regclass AND attnum > 0;
        EXECUTE format('INSERT INTO %1$I SELECT * FROM jsonb_populate_record(NULL::%1$I, $1)', name) USING filler;
        EXECUTE format('ANALYZE %I', name);
        EXECUTE format('DELETE FROM %I WHERE "mindId" = -1', name);
        EXECUTE format('SELECT NOT EXISTS (SELECT FROM %I)', name) INTO is_empty;
        IF is_empty THEN
            EXECUTE format('TRUNCATE %I', name);
        END IF;
    END LOOP;
END
$$;
