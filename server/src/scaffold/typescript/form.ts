import type { Code } from "../code";
import { schemaOf } from "../schema";
import type { Count, Field, Form } from "../target";
import type { Question } from "./question";
import { camelCase, entry, literal, member, object, string, tallObject, template } from "./syntax";
import type { Writer } from "./writer";
import { Zod } from "./zod";

interface FormApi {
  /** It converts a Zod object to JSON Schema. */
  readonly takesZod: boolean;
  /** It checks accepted content against the schema. */
  readonly validates: boolean;
}

/** What holds a field that a tool argument may answer, and the condition that says it is still unanswered. */
interface Holder {
  readonly variable: string;
  readonly isMissing: string;
}

type Holders = ReadonlyMap<Field, Holder>;

export function formQuestion(writer: Writer, form: Form, api: FormApi): Question {
  const { fields } = form;
  const zod = new Zod(writer);
  const { holders, declarations } = holdArguments(writer, zod, fields);
  const canBeSkipped = holders.size === fields.length;
  const vital = [...holders].filter(([field]) => field.required);
  const varying: Holders = fields.length > 1 ? holders : new Map();
  const isZod = api.takesZod && varying.size === 0 && zod.canDescribe(fields);
  const schema = writer.variable(isZod ? "form" : "answerSchema");
  const answers = writer.variable("answers");
  const { lacks, passInstead, invalid } = writer.wording;
  const names = fields.flatMap(({ argument }) => argument?.name ?? []);

  return {
    mode: "form",
    answers,
    declarations: [declarations, isZod && `const ${schema} = ${zod.form(fields)};`],
    needed: canBeSkipped
      ? (vital.length > 0 ? vital : [...holders]).map(([, held]) => held.isMissing).join(" || ")
      : undefined,
    params: [
      entry("message", message(writer, form)),
      entry("requestedSchema", isZod ? schema : jsonSchema(fields, varying)),
    ],
    cannotAsk: canBeSkipped ? `${lacks.form} ${passInstead(names)}` : lacks.form,
    accepted: (result) => [
      !isZod && `const ${schema} = ${zod.answer(fields, api.validates)};`,
      `const ${answers} = ${schema}.safeParse(${result}.content).data;`,
      [...holders].map(([{ name }, held]) => `${held.variable} ??= ${member(answers, name, "?.")};`),
      writer.failIf([`!${answers}`, ...vital.map(([, held]) => held.isMissing)].join(" || "), invalid),
      form.counts?.map((count) => writer.failIf(isMiscounted(count, answers), invalid)),
      confirmation(writer, form, answers),
    ],
  };
}

/** A typed argument holds its own answer, so the rest of the handler sees it. A raw one is parsed into a local. */
function holdArguments(writer: Writer, zod: Zod, fields: readonly Field[]): { holders: Holders; declarations: Code } {
  const holders = new Map<Field, Holder>();
  const declarations: string[] = [];
  for (const field of fields) {
    if (!field.argument) continue;
    const passed = writer.argument(field.argument);
    const held = field.argument.isTyped ? passed : writer.variable(camelCase("given", field.name));
    holders.set(field, {
      variable: held,
      isMissing: `${held} ${field.argument.isNullable ? "== null" : "=== undefined"}`,
    });
    if (held === passed) continue;
    declarations.push(`let ${held} = ${zod.type(field)}.safeParse(${passed}).data;`);
    writer.note(`Read ${held} in the rest of the handler: it holds the argument, or else the user's answer.`);
  }
  return { holders, declarations };
}

function message(writer: Writer, { message, subjects = [] }: Form): string {
  if (subjects.length === 0) return string(message);
  const named = subjects.flatMap((subject, index) => [
    `${index ? ", " : ""}${subject.name}: `,
    { expression: writer.argument(subject) },
  ]);
  return template(`${message} (`, ...named, ")");
}

function jsonSchema(fields: readonly Field[], varying: Holders): string {
  const properties = fields.map((field) => {
    const property = entry(field.name, literal(schemaOf(field)));
    const held = varying.get(field);
    return held ? `...(${held.isMissing} && ${object([property])})` : property;
  });
  const required = fields
    .filter((field) => field.required)
    .map((field) => {
      const held = varying.get(field);
      return held ? `...(${held.isMissing} ? [${string(field.name)}] : [])` : string(field.name);
    });
  const requiring = required.length > 0 ? [`required: [${required.join(", ")}]`] : [];
  return object(['type: "object"', entry("properties", tallObject(properties)), ...requiring]);
}

function isMiscounted({ names, min, max }: Count, answers: string): string {
  const ticked = `[${names.map((name) => member(answers, name)).join(", ")}].filter(Boolean).length`;
  return [min && `${ticked} < ${min}`, max !== undefined && `${ticked} > ${max}`].filter(Boolean).join(" || ");
}

function confirmation(writer: Writer, { fields, confirms }: Form, answers: string): Code {
  const goAhead = fields.find(({ name }) => name === confirms)?.options?.[1];
  if (confirms === undefined || !goAhead) return undefined;
  const { saidNo } = writer.wording;
  const text =
    fields.length > 1 ? template(`${saidNo} `, { expression: `JSON.stringify(${answers})` }) : string(saidNo);
  return `if (${member(answers, confirms)} !== ${string(goAhead.value)}) ${writer.reply(text)}`;
}
