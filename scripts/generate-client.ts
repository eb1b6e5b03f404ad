import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { postgresSchema } from './postgres-schema.ts';

const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

function generate(schemaPath: string): void {
  execFileSync(process.execPath, [prisma, 'generate', '--no-hints', '--schema', schemaPath], {
    stdio: ['ignore', 'ignore', 'inherit'],
    // `generate` never runs the schema engine. Naming any existing file stops Prisma from downloading it.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  });
}

generate('prisma/schema.prisma');

const folder = mkdtempSync(join(tmpdir(), 'worklog-schema-'));
try {
  const derived = join(folder, 'schema.prisma');
  writeFileSync(derived, postgresSchema());
  generate(derived);
} finally {
  rmSync(folder, { recursive: true });
}
