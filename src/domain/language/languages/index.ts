import { arabic } from './arabic.ts';
import { chinese } from './chinese.ts';
import { english } from './english.ts';
import { french } from './french.ts';
import { german } from './german.ts';
import { hindi } from './hindi.ts';
import { japanese } from './japanese.ts';
import type { Language } from './language.ts';
import { portuguese } from './portuguese.ts';
import { russian } from './russian.ts';
import { spanish } from './spanish.ts';

/** When a message reads equally well in two languages, the earlier one is taken. */
export const LANGUAGES: readonly Language[] = [
  english,
  arabic,
  hindi,
  spanish,
  portuguese,
  french,
  german,
  russian,
  chinese,
  japanese,
];
