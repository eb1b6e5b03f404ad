-- A read by agent looks through the entries that have no "EntryByAgent" yet. With this it needs only the index.
DROP INDEX "Entry_mindId_kind_position_idx";
CREATE INDEX "Entry_mindId_kind_position_agent_idx" ON "Entry"("mindId", "kind", "position", "agent");
