ALTER TABLE "Thread" ADD COLUMN "state" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Thread" ADD COLUMN "lastSeenAt" BIGINT NOT NULL DEFAULT 0;
ALTER TABLE "Thread" ADD COLUMN "watchedMachine" TEXT;
ALTER TABLE "Thread" ADD COLUMN "hasNotices" BOOLEAN NOT NULL DEFAULT false;

-- The upgrade step reads these from "memory", and gives each thread its state.
UPDATE "Thread" SET "memory" = json_build_object(
    'replyAsked', "replyAsked", 'unanswered', "unanswered", 'question', "question", 'option', "option", 'memory', "memory"
)::text;

ALTER TABLE "Thread" DROP COLUMN "replyAsked";
ALTER TABLE "Thread" DROP COLUMN "unanswered";
ALTER TABLE "Thread" DROP COLUMN "question";
ALTER TABLE "Thread" DROP COLUMN "option";

CREATE INDEX "Thread_mindId_state_position_idx" ON "Thread"("mindId", "state", "position");
CREATE INDEX "Thread_mindId_repository_state_position_idx" ON "Thread"("mindId", "repository", "state", "position");
CREATE INDEX "Thread_watched_idx" ON "Thread"("mindId", "watchedMachine") WHERE "watchedMachine" IS NOT NULL;
