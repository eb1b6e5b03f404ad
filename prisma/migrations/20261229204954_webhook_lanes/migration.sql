-- Cards keep the existing columns. All other events get a place of their own, and start from the same one.
ALTER TABLE "Webhook" ADD COLUMN "otherPosition" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Webhook" ADD COLUMN "otherFailures" INTEGER NOT NULL DEFAULT 0;
ALTER TABLE "Webhook" ADD COLUMN "otherLeaseUntil" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Webhook" ADD COLUMN "pausedUntil" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Webhook" ADD COLUMN "stoppedAt" BIGINT;
UPDATE "Webhook" SET "otherPosition" = "position";
-- Failures that belong to no card would never be cleared.
UPDATE "Webhook" SET "otherFailures" = "failures", "failures" = 0
WHERE "topics" NOT LIKE '%APPROVAL%';
