/** A parsed YAML or JSON text. */
export interface Document {
  value: unknown;
  lines(): Map<string, number>;
}
