import { effect, signal } from '@preact/signals';

const STORED_THEME = 'worklog-ledger:theme';
const THEMES = ['system', 'light', 'dark'] as const;

export const theme = signal(THEMES.find((name) => name === localStorage.getItem(STORED_THEME)) ?? 'system');

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

export function nextTheme(): void {
  theme.value = THEMES[THEMES.indexOf(theme.value) + 1] ?? 'system';
  localStorage.setItem(STORED_THEME, theme.value);
}
