import { signal } from '@preact/signals';
import { type ComponentChildren, Fragment } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useAction } from '../state/requests.ts';
import { Problem } from './notices.tsx';

/** The shell draws the open dialog, so that it and its draft stay when the row that opened it moves or goes. */
const open = signal<ComponentChildren>(null);

export const OpenDialog = () => <Fragment key="dialog">{open.value}</Fragment>;

export function closeDialog(): void {
  open.value = null;
}

interface DialogButtonProps {
  readonly label: string;
  readonly class?: string;
  /** A Dialog or a FormDialog. */
  readonly children: ComponentChildren;
}

export const DialogButton = ({ label, children, ...props }: DialogButtonProps) => (
  <button
    type="button"
    {...props}
    onClick={() => {
      open.value = children;
    }}
  >
    {label}
  </button>
);

interface DialogProps {
  readonly heading: string;
  /** The name of the task that it is about. */
  readonly subject?: string;
  readonly children: ComponentChildren;
}

interface FrameProps extends DialogProps {
  /** The button that submits it. */
  readonly action?: ComponentChildren;
  readonly onSubmit?: (form: HTMLFormElement, close: () => void) => void;
}

export function Dialog({ heading, subject, children, action, onSubmit }: FrameProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} class="panel form" aria-label={heading} onClose={closeDialog}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit?.(event.currentTarget, close);
        }}
      >
        <header>
          <h2>{heading}</h2>
          {subject && <bdi class="hint">{subject}</bdi>}
        </header>
        {children}
        <footer>
          <button type="button" onClick={close}>
            {action ? 'Cancel' : 'Close'}
          </button>
          {action}
        </footer>
      </form>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  readonly field?: { readonly label: string; readonly isRequired?: boolean };
  readonly submit: string;
  readonly isDangerous?: boolean;
  /** Takes the field's text. The dialog stays open, with that text, if it fails. */
  readonly act: (text: string) => Promise<unknown>;
}

function submitOnEnter(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
    (event.target as HTMLTextAreaElement).form?.requestSubmit();
}

export function FormDialog({ field, submit, isDangerous, act, children, ...frame }: FormDialogProps) {
  const { run, isBusy, error } = useAction<void>();
  return (
    <Dialog
      {...frame}
      onSubmit={(form, close) =>
        run(() => act(String(new FormData(form).get('text') ?? '').trim()).then(close))
      }
      action={
        <button type="submit" class={isDangerous ? 'danger' : 'primary'} aria-disabled={isBusy}>
          {submit}
        </button>
      }
    >
      {children}
      {field && (
        <textarea
          name="text"
          rows={3}
          dir="auto"
          autofocus
          required={field.isRequired}
          aria-label={field.label}
          placeholder={field.label}
          onKeyDown={submitOnEnter}
        />
      )}
      <Problem message={error} />
    </Dialog>
  );
}
