import type { Field } from "../../model/form";
import type { Intent } from "../../model/intent";
import { contains } from "../../model/span";
import { quote } from "../../model/words";
import type { Guard } from "./guard";
import { mentionsOf } from "./required";
import type { EditTarget } from "./target";

/** The key, its mentions in `required`, and the handler's reads of it. */
export function renameField(guard: Guard, { form }: EditTarget, field: Field, name: string): Intent[] {
  const { entry } = field;
  if (!form.properties || name === field.name) return [];
  if (entry.computed) guard.refuse(`The name ${quote(field.name)} is computed when the code runs.`, entry.keyAt);
  const { properties } = form;
  const keys = properties.entries.filter(({ key }) => key === field.name);
  const mentions = mentionsOf(guard, form, field).filter(({ item }) => !contains(entry.keyAt, item.at));
  return [
    ...keys.map((one): Intent => ({ kind: "rename", in: properties, entry: one, key: name })),
    ...mentions.map(
      ({ item }): Intent => ({ kind: "replace", target: { ...item, at: item.via?.[0] ?? item.at }, value: name }),
    ),
  ];
}
