/**
 * Shows the requests that an agent forwards from its MCP servers, and sends the user's answers back.
 * Whatever a server wrote goes into the page as text, never as markup.
 *
 * @param {WebSocket} socket A connection to the agent: a WebSocket, or the client that `useAgent` returns.
 * @param {Element} container Where the prompts go.
 * @returns {() => void} Stops listening, and removes the prompts.
 */
export function showElicitations(socket, container = document.body) {
  const prompts = new Map();
  const links = new Map();
  const listening = new AbortController();

  function close(id) {
    prompts.get(id)?.remove();
    prompts.delete(id);
  }

  function closeAll() {
    for (const id of prompts.keys()) close(id);
  }

  function show({ id, serverId, serverName, params }) {
    const answer = (result) => socket.send(JSON.stringify({ type: "elicitation-answer", id, result }));
    const { parts, accept, submit } = params.mode === "url" ? linkView(params) : formView(params);
    const refusal = (label, action) => element("button", { type: "button", onclick: () => answer({ action }) }, label);
    const form = element(
      "form",
      { className: "elicitation", ariaLabel: `Request from ${serverName}` },
      element("h2", {}, `${serverName} asks`),
      element("p", {}, params.message),
      ...parts,
      element("p", { className: "elicitation-problem", role: "alert" }),
      submit,
      refusal("Decline", "decline"),
      refusal("Cancel", "cancel"),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      if (params.elicitationId) links.set(`${serverId} ${params.elicitationId}`, serverName);
      answer({ action: "accept", content: accept() });
    };
    prompts.set(id, form);
    container.append(form);
  }

  function complete({ serverId, elicitationId }) {
    const serverName = links.get(`${serverId} ${elicitationId}`);
    if (!links.delete(`${serverId} ${elicitationId}`)) return;
    container.append(element("p", { role: "status" }, `${serverName}: the step in the other tab is done.`));
  }

  function receive({ data }) {
    let message;
    try {
      message = JSON.parse(data);
    } catch {
      return;
    }
    if (message?.type === "elicitation" && !prompts.has(message.id)) show(message);
    if (message?.type === "elicitation-closed") close(message.id);
    if (message?.type === "elicitation-complete") complete(message);
    if (message?.type === "elicitation-invalid") {
      prompts.get(message.id)?.querySelector(".elicitation-problem").replaceChildren(message.problem);
    }
  }

  socket.addEventListener("message", receive, { signal: listening.signal });
  // The agent sends again what still waits, once the socket is back.
  socket.addEventListener("close", closeAll, { signal: listening.signal });
  return () => {
    listening.abort();
    closeAll();
  };
}

/** The URL is text, not a link, so nothing loads it before the user's click. */
function linkView({ url }) {
  const { href, host, protocol } = new URL(url);
  const isPage = protocol === "https:" || protocol === "http:";
  const parts = [
    element("p", {}, "This opens a page at ", element("strong", {}, host), ":"),
    element("p", {}, element("code", {}, href)),
  ];
  if (!isPage) parts.push(element("p", {}, "This is not a web page, so it cannot be opened."));
  if (host.includes("xn--")) parts.push(element("p", {}, "Take care: this host may imitate another's name."));
  return {
    parts,
    submit: element("button", { disabled: !isPage }, "Open link"),
    accept() {
      window.open(href, "_blank", "noopener,noreferrer");
    },
  };
}

function formView({ requestedSchema: { properties, required = [] } }) {
  const fields = Object.entries(properties).map(([name, field]) => {
    const isRequired = required.includes(name);
    const { control, read } = controlFor(field, isRequired);
    const title = `${field.title ?? name}${isRequired ? "" : " (optional)"}`;
    const isGroup = field.type === "array";
    const labelled = isGroup ? [element("legend", {}, title), ...control] : [element("label", {}, title, control)];
    const description = field.description ? [element("small", {}, field.description)] : [];
    return { name, read, part: element(isGroup ? "fieldset" : "p", {}, ...labelled, ...description) };
  });
  return {
    parts: fields.map(({ part }) => part),
    submit: element("button", {}, "Accept"),
    // A field that is left empty reads as undefined, which JSON leaves out.
    accept: () => Object.fromEntries(fields.map(({ name, read }) => [name, read()])),
  };
}

function controlFor(field, required) {
  const options = optionsOf(field.items ?? field);
  if (field.type === "array") {
    const checked = (value) => field.default?.includes(value) ?? false;
    const boxes = options.map(({ value }) => element("input", { type: "checkbox", value, checked: checked(value) }));
    const chosen = () => boxes.filter((box) => box.checked).map((box) => box.value);
    return {
      control: boxes.map((box, index) => element("label", {}, box, options[index].title)),
      read: () => (required || field.default || chosen().length > 0 ? chosen() : undefined),
    };
  }
  if (options) {
    const choices = options.map(({ value, title }, index) => new Option(title, index, false, value === field.default));
    const control = element("select", { required }, new Option("", ""), ...choices);
    return { control, read: () => options[control.value]?.value };
  }
  if (field.type === "boolean") {
    const control = element("input", { type: "checkbox", checked: field.default });
    return { control, read: () => control.checked };
  }
  if (field.type === "number" || field.type === "integer") {
    const { minimum: min, maximum: max, default: value } = field;
    const step = field.type === "integer" && Number.isInteger(min ?? 0) ? 1 : "any";
    const control = element("input", { type: "number", required, min, max, step, value });
    return { control, read: () => (control.value === "" ? undefined : control.valueAsNumber) };
  }
  if (field.format === "date-time") {
    const time = new Date(field.default);
    const control = element("input", { type: "datetime-local", required, step: "any" });
    control.valueAsNumber = time.getTime() - time.getTimezoneOffset() * 60_000;
    return { control, read: () => (control.value === "" ? undefined : new Date(control.value).toISOString()) };
  }
  const { minLength, maxLength, default: value } = field;
  const type = { email: "email", uri: "url", date: "date" }[field.format] ?? "text";
  const control = element("input", { type, required, minLength, maxLength, value });
  return { control, read: () => control.value || undefined };
}

function optionsOf({ enum: values, enumNames, oneOf, anyOf }) {
  const titled = (oneOf ?? anyOf)?.map((option) => ({ value: option.const, title: option.title }));
  return titled ?? values?.map((value, index) => ({ value, title: enumNames?.[index] ?? value }));
}

function element(tag, properties, ...children) {
  const given = Object.entries(properties).filter(([, value]) => value !== undefined);
  const made = Object.assign(document.createElement(tag), Object.fromEntries(given));
  made.append(...children);
  return made;
}
