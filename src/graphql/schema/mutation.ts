import type {
  InputFieldBuilder,
  InputFieldMap,
  InputObjectRef,
  InputShapeFromFields,
  ObjectRef,
} from '@pothos/core';
import type { GraphQLFieldExtensions } from 'graphql';
import { builder, type Context, type Types } from './builder.ts';

export type InputFields = InputFieldBuilder<Types, 'InputObject'>;

interface Mutation<Fields extends InputFieldMap, Payload> {
  readonly description: string;
  /** Describes its input type. */
  readonly takes: string;
  /** Whether it can answer null. */
  readonly nullable?: true;
  readonly input: (t: InputFields) => Fields;
  readonly payload: ObjectRef<Types, Payload>;
  readonly extensions?: GraphQLFieldExtensions<unknown, Context>;
  readonly resolve: (
    input: InputShapeFromFields<Fields>,
    context: Context,
  ) => Promise<NoInfer<Payload> | null>;
}

/** Adds `name(input: NameInput!): Payload!`, and returns the input type. */
export function mutation<Fields extends InputFieldMap, Payload>(
  name: string,
  { description, takes, nullable, input, payload, extensions, resolve }: Mutation<Fields, Payload>,
): InputObjectRef<Types, InputShapeFromFields<Fields>> {
  const inputType = builder
    .inputRef<InputShapeFromFields<Fields>>(`${name.charAt(0).toUpperCase()}${name.slice(1)}Input`)
    .implement({ description: takes, fields: input as never });
  builder.mutationField(name, (t) =>
    t.field({
      type: payload,
      nullable,
      description,
      extensions,
      args: { input: t.arg({ type: inputType, required: true, description: 'What to do.' }) },
      // Pothos cannot follow the two shapes through a generic function; `Mutation` checks them.
      resolve: (_, args, context) => resolve((args as { input: never }).input, context) as never,
    }),
  );
  return inputType as never;
}
