import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

interface DialogButtonProps {
  readonly label: string;
  readonly class?: string;
  readonly heading: string;
  readonly children: ComponentChildren;
  /** A button beside Close. */
  readonly action?: ComponentChildren;
}

/** A button that opens a modal dialog. The dialog is in the document only while it is open. */
export function DialogButton({ label, heading, children, action, ...props }: DialogButtonProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), [isOpen]);
  return (
    <>
      <button type="button" {...props} onClick={() => setIsOpen(true)}>
        {label}
      </button>
      {isOpen && (
        <dialog ref={dialog} class="panel stack" aria-label={heading} onClose={() => setIsOpen(false)}>
          <h2>{heading}</h2>
          {children}
          <footer>
            <button type="button" onClick={() => dialog.current?.close()}>
              {action ? 'Cancel' : 'Close'}
            </button>
            {action}
          </footer>
        </dialog>
      )}
    </>
  );
}
