import { acceptedContent, inputRequired, inputResponse, McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";

const booking = z.object({
  name: z.string().min(2).meta({ title: "Name", description: "Who the table is for" }),
  guests: z.int().min(1).max(12).default(2).meta({ title: "Guests", description: "Children included" }),
  seating: z.enum(["inside", "terrace"]).meta({ title: "Seating", description: "Where you would like to sit" }),
});

const reply = (text: string) => ({ content: [{ type: "text" as const, text }] });

/** An MCP server with a tool for each mode. */
export function createBistro({ requestInfo }: { requestInfo?: Request }) {
  const server = new McpServer({ name: "bistro", version: "1.0.0" });

  server.registerTool("book_table", { description: "Books a table" }, ({ mcpReq: { inputResponses } }) => {
    const response = inputResponse(inputResponses, "booking");
    if (response.kind !== "elicit") {
      const question = inputRequired.elicit({ message: "Tell us about your table.", requestedSchema: booking });
      return inputRequired({ inputRequests: { booking: question } });
    }
    const table = acceptedContent(inputResponses, "booking", booking);
    if (!table) return reply(`Nothing was booked: the answer was ${response.action}.`);
    return reply(`Booked for ${table.name}: ${table.guests} guests, ${table.seating}.`);
  });

  server.registerTool("pay_deposit", { description: "Takes a deposit" }, ({ mcpReq: { inputResponses } }) => {
    const response = inputResponse(inputResponses, "deposit");
    if (response.kind !== "elicit") {
      const url = new URL("/deposit", requestInfo?.url).href;
      const question = inputRequired.elicitUrl({ message: "Pay the deposit on our own page.", url });
      return inputRequired({ inputRequests: { deposit: question } });
    }
    return reply(response.action === "accept" ? "The page for the deposit was opened." : "No deposit was taken.");
  });

  return server;
}
