import type { Draft } from "../../../../model/intent";
import { refuse } from "../../../../model/refusal";
import { pointAt } from "../../../../model/span";
import { jsonOf } from "../../../literals/keywords";
import { isCallOf, membersOf, type Peeled, peel } from "../../placement/types";
import { isConstraint, NONE_FACTORY, orNone, type Pen } from "../../spelling/fields";
import type { Node } from "../../syntax/node";
import { argumentsOf, subscriptOf } from "../../syntax/nodes";
import { argumentsIn, type PythonEditor } from "../calls";
import { dataclassDefault, dataclassNone, type Family, markerOf, NO_DEFAULTS } from "./families";
import { removeMetadata } from "./metadata";
import { Settings } from "./settings";

/** What a field has when the user leaves it out. */
type Presence = "required" | "none" | { readonly preset: Draft };

/** One field of a class, taken apart. Only the parts that are to say something else are rewritten. */
export class Declaration {
  readonly settings: Settings;
  readonly annotation: Peeled;
  /** The type, less the `None` that may be joined to it. */
  readonly type: Node;
  /** Each `Field(...)` or `field(...)`, innermost first. */
  readonly calls: readonly Node[];
  /** Set where it is to change. */
  presence?: Presence;
  /** A `None` in its type would reach the schema, and is to go. */
  losesNone = false;
  private readonly right: Node | undefined;

  constructor(
    readonly editor: PythonEditor,
    readonly assignment: Node,
    private readonly family: Family,
    readonly pen: Pen,
    /** What follows the `=` is no plain default, though it may be a name or a call of the project's. */
    private readonly isGivenSettings: boolean,
  ) {
    this.annotation = peel(assignment.child("type") ?? refuse("This field has no annotation."));
    this.right = assignment.child("right");
    const { core, metadata } = this.annotation;
    const [only, another] = membersOf(core);
    this.type = only && !another ? only : core;
    this.calls = [...peel(this.type).metadata, ...metadata, this.right].filter((node) =>
      isCallOf(node, "Field", "field"),
    );
    this.settings = new Settings(editor, this.calls, pen);
  }

  print(): void {
    const { editor, settings, family, right } = this;
    const own = this.calls.findLast((call) => isCallOf(call, "Field"));
    const rightCall = this.calls.find((call) => call === right);
    settings.settleExtras();
    const preset = family.hasDefaults ? this.placeDefault(rightCall) : undefined;
    const homeless = own ? [] : settings.added;
    this.printAnnotation(family.takesFieldAsDefault ? [] : homeless);
    const isSpent = (call: Node): boolean =>
      call !== right && settings.empties(call) && (call !== own || settings.added.length === 0);
    for (const call of removeMetadata(editor, this.calls.filter(isSpent))) settings.forget(call);

    const isGrowing = own === rightCall && settings.added.length > 0;
    if (rightCall && (isGrowing || !settings.empties(rightCall))) {
      if (preset && rightCall !== own) argumentsIn(editor, rightCall).insert({ text: preset });
      settings.print(own, rightCall === own ? preset : undefined);
      return;
    }
    if (rightCall) settings.forget(rightCall);
    settings.print(own === rightCall ? undefined : own);
    const moved = family.takesFieldAsDefault ? homeless : [];
    if (!rightCall && moved.length === 0 && !(this.presence && family.hasDefaults)) return;
    if (this.isGivenSettings && !rightCall) refuse("This field's Field(...) is made elsewhere. Change it there.");
    const text = this.rightSide(this.presence || rightCall ? preset : right && `default=${right.text}`, moved);
    const start = this.assignment.child("type")?.end ?? this.assignment.end;
    editor.replace({ ...this.assignment.span, start }, text && ` = ${text}`);
  }

  /** `preset` is an argument of `Field`, but a default with no other beside it is written bare. */
  private rightSide(preset: string | undefined, others: readonly string[]): string {
    const { family, pen, presence } = this;
    if (!family.takesFieldAsDefault && typeof presence === "object") return dataclassDefault(presence.preset, pen);
    if (!family.takesFieldAsDefault && presence === "none") return dataclassNone(pen);
    if (others.length === 0 && preset !== NONE_FACTORY) return preset?.slice("default=".length) ?? "";
    return `${pen.name("pydantic", "Field")}(${[...(preset ? [preset] : []), ...others].join(", ")})`;
  }

  /** Rewrites or removes the arguments that give a default. Returns the argument that is still to be written. */
  private placeDefault(rightCall: Node | undefined): string | undefined {
    const { presence, settings, pen } = this;
    if (!presence) return undefined;
    const none = presence === "none" && pen.dialect.none === "None" ? null : undefined;
    const value = typeof presence === "object" ? presence.preset : none;
    const old = this.calls.flatMap((call) => {
      const { positional, keywords } = argumentsOf(call);
      return [positional[0], keywords.get("default"), keywords.get("default_factory")].flatMap((node) => node ?? []);
    });
    const takesValue = isCallOf(rightCall, "Field") || !Array.isArray(jsonOf(value));
    const reused = old.find((one) => takesValue && rightCall?.holds(one) && !one.text.startsWith("default_factory"));
    for (const argument of old) {
      if (argument === reused && value !== undefined) settings.rewrite(argument, value);
      else settings.remove(argument);
    }
    if (presence === "required" || (reused && value !== undefined)) return undefined;
    return value === undefined ? NONE_FACTORY : `default=${pen.write(value)}`;
  }

  /** Writes only around the type, in which there may be edits already. */
  private printAnnotation(metadata: readonly string[]): void {
    const { editor, pen, presence, family, type } = this;
    const { core, presence: marker } = this.annotation;
    const { file } = core.span;
    let [before, after] = ["", ""];
    const isConstrained = this.settings.outside(type).some(isConstraint);
    const hidesNone = core.text.includes("SkipJsonSchema");
    if ((family.hasDefaults && presence) || (hidesNone ? isConstrained : this.losesNone)) {
      editor.replace({ file, start: core.start, end: type.start }, "");
      editor.replace({ file, start: type.end, end: core.end }, "");
      const canSayNone = family.hasDefaults && !(isConstrained && pen.dialect.none === "SkipJsonSchema");
      if (presence === "none" && canSayNone) after = orNone(pen);
    }
    if (metadata.length > 0) {
      before = `${pen.name("typing", "Annotated")}[`;
      after += `, ${pen.name("pydantic", "Field")}(${metadata.join(", ")})]`;
    }
    if (presence && !family.hasDefaults) {
      if (typeof presence === "object") refuse(NO_DEFAULTS);
      const holder = marker && subscriptOf(marker)?.holder;
      const name = markerOf(presence === "required", pen);
      if (holder) editor.replace(holder.span, name);
      else [before, after] = [`${name}[${before}`, `${after}]`];
    }
    editor.replace(pointAt(file, core.start), before);
    editor.replace(pointAt(file, core.end), after);
  }
}
