import type { LucideIcon } from 'lucide-preact';
import type { VNode } from 'preact';

interface ButtonProps {
  label: string;
  icon?: LucideIcon;
  /** A `bare` button shows only its icon. */
  kind?: 'plain' | 'primary' | 'danger' | 'bare';
  /** What it acts on, where several buttons have the same label. */
  subject?: string;
  /** Without it, the button submits its form. */
  onClick?: () => unknown;
  disabled?: boolean;
}

export function Button({ label, icon: Icon, kind = 'plain', subject, onClick, disabled }: ButtonProps): VNode {
  return (
    <button
      type={onClick ? 'button' : 'submit'}
      class={`button ${kind}`}
      title={kind === 'bare' ? label : undefined}
      aria-label={subject === undefined ? label : `${label} ${subject}`}
      disabled={disabled}
      onClick={() => void onClick?.()}
    >
      {Icon && <Icon size={15} aria-hidden="true" />}
      {kind !== 'bare' && label}
    </button>
  );
}
