import { signal } from '@preact/signals';
import { CircleAlert, CircleCheck, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { toFault } from '../lib/api.js';
import { refresh } from '../lib/live.js';
import { Button } from './button.js';

interface Toast {
  tone: 'good' | 'bad';
  text: string;
}

const toast = signal<Toast | undefined>(undefined);

/** Says that a change was made, and shows its effect. */
export function announce(text: string): void {
  const shown: Toast = { tone: 'good', text };
  toast.value = shown;
  setTimeout(() => toast.value === shown && (toast.value = undefined), 4000);
  refresh();
}

/** For a change that needs no dialog. A failure stays on show until it is dismissed. */
export async function perform(change: Promise<unknown>, done: string): Promise<void> {
  try {
    await change;
    announce(done);
  } catch (error) {
    toast.value = { tone: 'bad', text: toFault(error).message };
  }
}

export function Toasts(): VNode {
  const shown = toast.value;
  const Icon = shown?.tone === 'bad' ? CircleAlert : CircleCheck;
  return (
    <div class="toasts" aria-live="polite">
      {shown && (
        <div class={`toast ${shown.tone}`}>
          <Icon size={16} aria-hidden="true" />
          <span>{shown.text}</span>
          <Button kind="bare" label="Dismiss" icon={X} onClick={() => (toast.value = undefined)} />
        </div>
      )}
    </div>
  );
}
