import SchemaBuilder from '@pothos/core';
import { GraphQLError } from 'graphql';
import { z } from 'zod';
import type { Caller } from '../../domain/access.ts';
import type { Budget } from '../../domain/budget.ts';
import { isoTime } from '../../domain/text.ts';
import type { Services } from '../../services/services.ts';

/** What a resolver works with. No resolver runs before the caller is known. */
export interface Context {
  readonly services: Services;
  readonly caller: Caller;
  readonly budget: Budget;
}

export interface Settings {
  Context: Context;
  DefaultFieldNullability: false;
  Scalars: {
    ID: { Input: string; Output: string };
    DateTime: { Input: number; Output: number };
  };
}

export type Types = PothosSchemaTypes.ExtendDefaultTypes<Settings>;

export const builder = new SchemaBuilder<Settings>({ defaultFieldNullability: false });

/** An enum that must describe every value of its domain type. */
export function describedEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
) {
  const entries = Object.entries<string>(values).map(([value, text]) => [
    value,
    { value, description: text },
  ]);
  return builder.enumType(name, {
    description,
    values: Object.fromEntries(entries) as Record<string, { value: Value; description: string }>,
  });
}

const RFC_3339 = z
  .string()
  .toUpperCase()
  .pipe(z.iso.datetime({ offset: true }));

builder.scalarType('DateTime', {
  description: 'A time in RFC 3339 form, such as `2026-01-31T09:30:00Z`. Always UTC on the way out.',
  serialize: isoTime,
  parseValue(value) {
    const text = RFC_3339.safeParse(value).data;
    if (text) return Date.parse(text);
    throw new GraphQLError('A DateTime is RFC 3339 text with a time zone, such as "2026-01-31T09:30:00Z".', {
      extensions: { code: 'BAD_USER_INPUT' },
    });
  },
});
