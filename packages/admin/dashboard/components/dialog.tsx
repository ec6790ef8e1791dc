import { signal } from '@preact/signals';
import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Fault, toFault } from '../lib/api.js';
import { Button } from './button.js';
import { Notice } from './layout.js';
import { announce } from './toasts.js';

/** The dialog that is open. It stands outside the page, so that a refresh cannot take it away. */
export const dialog = signal<VNode | undefined>(undefined);

/** Why the form was refused, for its fields to show. */
export const Refusal = createContext<Fault | undefined>(undefined);

interface DialogProps {
  title: string;
  action: string;
  danger?: boolean | undefined;
  wide?: boolean;
  /** Resolves to the words that announce it. */
  submit: () => Promise<string>;
  children: ComponentChildren;
}

export function Dialog({ title, action, danger, wide, submit, children }: DialogProps): VNode {
  const element = useRef<HTMLDialogElement>(null);
  const [fault, setFault] = useState<Fault | undefined>(undefined);
  const [isPlaced, setPlaced] = useState(false);
  const [busy, setBusy] = useState(false);

  useLayoutEffect(() => element.current?.showModal(), []);
  useLayoutEffect(() => {
    const field = fault && element.current?.querySelector<HTMLElement>('[data-refused] :is(input, select, textarea)');
    field?.closest('details')?.setAttribute('open', '');
    field?.focus();
    setPlaced(Boolean(field));
  }, [fault]);

  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    setBusy(true);
    try {
      const done = await submit();
      element.current?.close();
      announce(done);
    } catch (error) {
      setFault(toFault(error));
      setBusy(false);
    }
  }

  return (
    <dialog
      ref={element}
      class={wide ? 'wide' : undefined}
      aria-label={title}
      onClose={() => (dialog.value = undefined)}
    >
      <form onSubmit={(event) => void onSubmit(event)} onInput={() => setFault(undefined)} noValidate>
        <h2>{title}</h2>
        <div class="dialog-body">
          <Refusal.Provider value={fault}>{children}</Refusal.Provider>
        </div>
        {fault && !isPlaced && <Notice tone="bad">{fault.message}</Notice>}
        <footer>
          <Button label="Cancel" onClick={() => element.current?.close()} />
          <Button label={action} kind={danger ? 'danger' : 'primary'} disabled={busy} />
        </footer>
      </form>
    </dialog>
  );
}

/** Asks before a change that cannot be undone. The focus starts on Cancel. */
export function confirm({ consequence, ...props }: Omit<DialogProps, 'children'> & { consequence: string }): void {
  dialog.value = (
    <Dialog {...props}>
      <p>{consequence}</p>
    </Dialog>
  );
}
