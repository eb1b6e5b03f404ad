-- Where a mind's history starts once old events are pruned.
ALTER TABLE "Mind" ADD COLUMN "prunedPosition" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Mind" ADD COLUMN "prunedStamp" BIGINT;
