export const EVERY_FIELD = {
  message: "About you <b>\u001b[2J",
  requestedSchema: {
    type: "object",
    properties: {
      name: { type: "string", title: "Name", description: "<img src=x>", minLength: 2 },
      email: { type: "string", title: "Email", format: "email" },
      guests: { type: "integer", title: "Guests", minimum: 1, maximum: 12 },
      budget: { type: "number", title: "Budget", default: 9.5 },
      smoking: { type: "boolean", title: "Smoking" },
      region: { type: "string", title: "Region", enum: ["eu", "jp"], enumNames: ["Europe", "Japan"] },
      size: {
        type: "string",
        title: "Size",
        oneOf: [
          { const: "s", title: "Small" },
          { const: "m", title: "Medium" },
        ],
      },
      extras: { type: "array", title: "Extras", items: { type: "string", enum: ["a", "b"] }, minItems: 2 },
      arrival: { type: "string", title: "Arrival", format: "date-time" },
    },
    required: ["name", "guests", "region"],
  },
};

export const LINK = { message: "Sign in.", url: "https://pay.example/start?step=1" };
