import { useRef } from "preact/hooks";
import type { FieldBlueprint } from "../../../server/src/protocol/blueprint";

export interface Row {
  /** Outlasts a rename, so that the row keeps its place in the page, and the focus with it. */
  readonly id: number;
  readonly field: FieldBlueprint;
}

let lastId = 0;

export function useRows(fields: readonly FieldBlueprint[]): readonly Row[] {
  const rows = useRef<readonly Row[]>([]);
  const before = rows.current;
  const idByName = new Map(before.map(({ id, field }) => [field.name, id]));
  const names = new Set(fields.map(({ name }) => name));
  rows.current = fields.map((field, place) => {
    const displaced = before[place];
    const renamed = displaced && !names.has(displaced.field.name) ? displaced.id : undefined;
    return { id: idByName.get(field.name) ?? renamed ?? ++lastId, field };
  });
  return rows.current;
}
