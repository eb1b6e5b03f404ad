import { writeFileSync } from 'node:fs';
import { printSchema } from 'graphql';
import { schema } from '../src/graphql/schema/index.ts';

writeFileSync(
  'schema.graphql',
  `# Printed from src/graphql/schema by "npm run codegen".\n\n${printSchema(schema)}\n`,
);
