import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  type GraphQLField,
  type GraphQLNamedType,
  type GraphQLObjectType,
  type GraphQLSchema,
  getNamedType,
  type InlineFragmentNode,
  isIntrospectionType,
  Kind,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  type SelectionNode,
  type SelectionSetNode,
  TypeMetaFieldDef,
  valueFromASTUntyped,
} from 'graphql';
import { LIMITS } from '../../domain/limits.ts';

type Values = Readonly<Record<string, unknown>>;
type Fragment = FragmentDefinitionNode | InlineFragmentNode;

declare module 'graphql' {
  interface GraphQLFieldExtensions<_TSource, _TContext, _TArgs> {
    /** What the field itself costs, where the default is too low. */
    cost?: number;
    /** How many times its selection is counted. The arguments are not yet checked. */
    repeats?: number | ((args: Values) => unknown);
  }
}

const ROOT_COST = 500;
const OBJECT_COST = 5;
/** For a field that reads many entries. */
export const REPORT_COST = 100;
const INTROSPECTION_REPEATS: Record<string, number> = { types: 80, fields: 4 };

export interface Demand {
  readonly cost: number;
  readonly depth: number;
  /** False if it asks about the schema alone. */
  readonly readsData: boolean;
}

const NOTHING: Demand = { cost: 0, depth: 0, readsData: false };

const requestedPageSize = ({ first, last }: Values) => first ?? last ?? LIMITS.defaultPageSize;

/** Operations whose demand no argument can change. */
const settled = new WeakMap<OperationDefinitionNode, Demand>();

/** The most that a validated operation can ask for. It takes time linear in the document. */
export function demandOf(
  schema: GraphQLSchema,
  document: DocumentNode,
  operation: OperationDefinitionNode,
  variables: Values,
): Demand {
  const known = settled.get(operation);
  if (known) return known;

  const root = schema.getRootType(operation.operation);
  const fragments = new Map<string, Demand>();
  const values: Record<string, unknown> = {};
  for (const { variable, defaultValue } of operation.variableDefinitions ?? []) {
    const name = variable.name.value;
    values[name] =
      variables[name] === undefined && defaultValue ? valueFromASTUntyped(defaultValue) : variables[name];
  }
  let dependsOnArguments = false;

  function ofSet(set: SelectionSetNode | undefined, type: GraphQLNamedType): Demand {
    return (set?.selections ?? []).reduce((sum, selection) => {
      const { cost, depth, readsData } = ofSelection(selection, type);
      return {
        cost: sum.cost + cost,
        depth: Math.max(sum.depth, depth),
        readsData: sum.readsData || readsData,
      };
    }, NOTHING);
  }

  // Fragments on different types of a Node are all counted, though only one applies: this is an upper bound.
  function ofSelection(selection: SelectionNode, type: GraphQLNamedType): Demand {
    if (selection.kind === Kind.FIELD) return ofField(selection, type as GraphQLObjectType);
    if (selection.kind === Kind.INLINE_FRAGMENT) return ofFragment(selection, type);
    const name = selection.name.value;
    const demand = fragments.get(name) ?? ofFragment(fragmentNamed(document, name), type);
    fragments.set(name, demand);
    return demand;
  }

  function ofFragment(fragment: Fragment | undefined, parent: GraphQLNamedType): Demand {
    const condition = fragment?.typeCondition && schema.getType(fragment.typeCondition.name.value);
    return ofSet(fragment?.selectionSet, condition ?? parent);
  }

  function ofField(node: FieldNode, parent: GraphQLObjectType): Demand {
    const name = node.name.value;
    if (name === '__typename') return { ...NOTHING, cost: 1 };
    const field = parent.getFields()[name] ?? (name === '__schema' ? SchemaMetaFieldDef : TypeMetaFieldDef);
    const inner = ofSet(node.selectionSet, getNamedType(field.type));
    if (name.startsWith('__') || isIntrospectionType(parent)) {
      return { ...NOTHING, cost: 1 + (INTROSPECTION_REPEATS[name] ?? 1) * inner.cost };
    }
    const own = field.extensions.cost ?? (parent === root ? ROOT_COST : node.selectionSet ? OBJECT_COST : 1);
    return { cost: own + repeatsOf(field, node) * inner.cost, depth: inner.depth + 1, readsData: true };
  }

  function repeatsOf(field: GraphQLField<unknown, unknown>, node: FieldNode): number {
    const isPaged = field.args.some((argument) => argument.name === 'first');
    const repeats = field.extensions.repeats ?? (isPaged ? requestedPageSize : 1);
    if (typeof repeats === 'number') return repeats;
    dependsOnArguments = true;
    const args = (node.arguments ?? []).map(({ name, value }) => [
      name.value,
      valueFromASTUntyped(value, values),
    ]);
    const count = repeats(Object.fromEntries(args));
    // A size out of range is refused later, with a message of its own.
    return typeof count === 'number' && count > 1 && count <= LIMITS.pageSize ? count : 1;
  }

  const demand = root ? ofSet(operation.selectionSet, root) : NOTHING;
  if (!dependsOnArguments) settled.set(operation, demand);
  return demand;
}

const fragmentNamed = ({ definitions }: DocumentNode, name: string) =>
  definitions.find(
    (definition): definition is FragmentDefinitionNode =>
      definition.kind === Kind.FRAGMENT_DEFINITION && definition.name.value === name,
  );
