import { Timer } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../components/button.js';
import { Notice } from '../components/layout.js';
import type { Fault } from '../lib/api.js';
import { token } from '../lib/session.js';

/** A 403 comes from the application's own `authorize`, where a token is of no use. */
export function SignIn({ fault }: { fault: Fault }): VNode {
  const [typed, setTyped] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    // No token has other characters, and a header could not carry them.
    token.value = typed.trim().replace(/[^!-~]/g, '?');
  }
  return (
    <main class="sign-in">
      <form class="card" onSubmit={submit}>
        <h1 class="brand">
          <Timer size={18} aria-hidden="true" /> Escapement
        </h1>
        {fault.status === 403 ? (
          <Notice tone="bad">{fault.message}</Notice>
        ) : (
          <>
            <div class="field">
              <label for="token">Access token</label>
              <input
                id="token"
                type="password"
                autocomplete="current-password"
                autofocus
                required
                value={typed}
                onInput={(event) => setTyped(event.currentTarget.value)}
              />
              <p class="hint">It is at the end of the address that the server printed, or in the server’s settings.</p>
            </div>
            {token.value !== null && <Notice tone="bad">That token was not accepted.</Notice>}
            <Button label="Sign in" kind="primary" />
          </>
        )}
      </form>
    </main>
  );
}
