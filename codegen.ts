import { posix } from 'node:path';
import type { CodegenConfig } from '@graphql-codegen/cli';

const SCHEMA_TYPES = 'src/client/generated/schema.ts';

/** Operations become typed strings, so that a client needs no GraphQL library to send them. */
function operationsIn(folder: string) {
  const schemaTypes = `./${posix.relative(`${folder}/generated`, SCHEMA_TYPES)}`;
  const content = [`import type * as Schema from '${schemaTypes}';`, `export type * from '${schemaTypes}';`];
  return {
    [`${folder}/generated/graphql.ts`]: {
      documents: `${folder}/*.graphql`,
      plugins: [{ add: { content } }, 'typescript-operations', 'typed-document-node'],
      config: { documentMode: 'string', pureMagicComment: true, namespacedImportName: 'Schema' },
    },
  };
}

const config: CodegenConfig = {
  schema: 'schema.graphql',
  config: {
    enumsAsTypes: true,
    onlyOperationTypes: true,
    skipTypename: true,
    useTypeImports: true,
    scalars: { DateTime: 'string' },
  },
  generates: {
    [SCHEMA_TYPES]: { plugins: ['typescript'] },
    ...operationsIn('src/cli'),
    ...operationsIn('src/client'),
    ...operationsIn('src/console'),
    ...operationsIn('src/harness'),
    ...operationsIn('test/support'),
  },
};

export default config;
