import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

/** prisma/schema.prisma with another provider and output. The data model is written once. */
export const postgresSchema = () =>
  readFileSync('prisma/schema.prisma', 'utf8')
    .replace('provider = "sqlite"', 'provider = "postgresql"')
    .replace('"../src/store/generated/sqlite"', () =>
      JSON.stringify(resolve('src/store/generated/postgres')),
    );
