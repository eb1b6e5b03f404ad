import { GraphQLError } from 'graphql';
import { z } from 'zod';
import { isoTime } from '../../domain/text.ts';
import { builder } from './builder.ts';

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
