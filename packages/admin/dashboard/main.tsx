/*! Includes Preact and Preact Signals (MIT licence) and Lucide (ISC licence). */
import { render } from 'preact';
import { App } from './app.js';

render(<App />, document.body);
