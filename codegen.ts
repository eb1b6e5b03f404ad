import type { CodegenConfig } from '@graphql-codegen/cli';

/** Operations become typed strings, so that a client needs no GraphQL library to send them. */
const operationsIn = (folder: string) => ({
  [`${folder}/generated/graphql.ts`]: {
    documents: `${folder}/*.graphql`,
    plugins: ['typescript', 'typescript-operations', 'typed-document-node'],
    config: {
      documentMode: 'string',
      enumsAsTypes: true,
      onlyOperationTypes: true,
      skipTypename: true,
      useTypeImports: true,
      scalars: { DateTime: 'string' },
    },
  },
});

const config: CodegenConfig = {
  schema: 'schema.graphql',
  generates: {
    ...operationsIn('src/client'),
    ...operationsIn('src/console'),
    ...operationsIn('src/harness'),
    ...operationsIn('test/support'),
  },
};

export default config;
