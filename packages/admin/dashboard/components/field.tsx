import { createContext, type VNode } from 'preact';
import { useContext, useId } from 'preact/hooks';
import type { Fault } from '../lib/api.js';
import { Refusal } from './dialog.js';

/** What the preview finds wrong with what has been typed so far. */
export const Warning = createContext<Fault | undefined>(undefined);

interface FieldProps {
  label: string;
  /** Its path in the request, by which a fault finds it. */
  path: string;
  value: string;
  onChange: (value: string) => void;
  hint?: string | undefined;
  placeholder?: string | undefined;
  /** Makes it a choice among these values, each with its label. */
  choices?: Record<string, string>;
  suggestions?: readonly string[];
  /** Makes it a text area. */
  rows?: number;
  code?: boolean;
  wide?: boolean;
}

function isAt(fault: Fault | undefined, path: string): fault is Fault {
  const field = fault?.field?.replace(/^triggers\[0\]\./, '');
  return field === path || field?.startsWith(`${path}.`) === true || field?.startsWith(`${path}[`) === true;
}

export function Field({
  label,
  path,
  value,
  onChange,
  hint,
  placeholder,
  choices,
  suggestions,
  rows,
  code,
  wide,
}: FieldProps): VNode {
  const id = useId();
  const [refusal, warning] = [useContext(Refusal), useContext(Warning)];
  const fault = [refusal, warning].find((candidate) => isAt(candidate, path));
  const note = fault?.message ?? hint;
  const shared = {
    id,
    value,
    class: code ? 'code' : undefined,
    'aria-invalid': fault !== undefined,
    'aria-describedby': note === undefined ? undefined : `${id}-note`,
    onInput: (event: { currentTarget: { value: string } }) => onChange(event.currentTarget.value),
  };
  const typed = { ...shared, placeholder, spellcheck: false, autocomplete: 'off', autocapitalize: 'off' } as const;
  return (
    <div class={wide ? 'field wide' : 'field'} data-refused={isAt(refusal, path) ? '' : undefined}>
      <label for={id}>{label}</label>
      {choices ? (
        <select {...shared}>
          {Object.entries(choices).map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...typed} rows={rows} />
      ) : (
        <input {...typed} type="text" list={`${id}-list`} />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
      {note !== undefined && (
        <p id={`${id}-note`} class={fault ? 'fault' : 'hint'} role={fault ? 'alert' : undefined}>
          {note}
        </p>
      )}
    </div>
  );
}

type Binding = Pick<FieldProps, 'path' | 'value' | 'onChange'>;

/** Ties fields to a form whose keys are their paths. */
export function binder<Form extends Record<string, string>>(
  form: Form,
  setForm: (form: Form) => void,
): (path: keyof Form & string) => Binding {
  return (path) => ({ path, value: form[path] ?? '', onChange: (value) => setForm({ ...form, [path]: value }) });
}
