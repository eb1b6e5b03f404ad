import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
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

/**
 * The client imports its query compiler as a module that holds one base64 string, which then stays in memory.
 * This makes it read the string from the file.
 */
function readCompilerFromFile(database: string): void {
  const path = `src/store/generated/${database}/internal/class.ts`;
  const code = readFileSync(path, 'utf8');
  const importing = /const \{ wasm \} = await import\(("[^"]+\.wasm-base64\.mjs")\)/;
  if (!importing.test(code)) throw new Error(`${path} no longer imports its compiler as expected.`);
  const reading = `const [{ readFileSync }, { createRequire }] = [await import('node:fs'), await import('node:module')]
    const [, wasm = ''] = readFileSync(createRequire(import.meta.url).resolve($1), 'latin1').split('"')`;
  writeFileSync(path, code.replace(importing, reading));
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

for (const database of ['sqlite', 'postgres']) readCompilerFromFile(database);
