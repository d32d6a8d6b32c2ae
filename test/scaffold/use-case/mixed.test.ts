import { describe, expect, test } from "vitest";
import { understand } from "../../../server/src/scaffold/use-case";
import { sketch } from "./sketch";

const reads = (text, expected) => expect(sketch(understand(text))).toBe(expected);

describe("several constructs at once", () => {
  test.each([
    [
      "Ask how many seats (1 to 6) and which cabin class: economy, premium economy, business",
      "number_of_seats: integer 1..6; cabin_class: economy|premium economy|business",
    ],
    [
      "when creating a user, ask for username, email, role (admin/editor/viewer) and whether they're active",
      "username: text; email: email; role: admin|editor|viewer; active: boolean",
    ],
    [
      "appointment scheduler needs patient name, date and time, and reason for visit",
      "patient_name: text; date_time: date-time; reason_for_visit: text",
    ],
    [
      "invoice generator - client name, amount, currency (USD, EUR or GBP), due date",
      "client_name: text; amount: number 0..; currency: USD|EUR|GBP; due_date: date",
    ],
    [
      "set a reminder: what to remember, when, repeat daily?",
      "what_to_remember: text; date: date; repeat_daily: boolean",
    ],
    ["book a meeting room for a date and number of people", "date: date; number_of_people: integer 1.."],
    [
      "user preferences: theme (light or dark), font size 10-24, enable notifications",
      "theme: light|dark; font_size: integer 10..24; enable_notifications: boolean",
    ],
    ["configure retries (0 to 5, default 3) and timeout in ms", "retries?: integer 0..5 = 3; timeout: number 0.."],
    ["pick a date", "date: date"],
    ["ask the user to select a region from us-east, us-west, eu-central", "region: us-east|us-west|eu-central"],
    ["ask for a nickname (optional) and age (must be 13 or older)", "nickname?: text; age: integer 13.."],
    [
      "translate text: source language, target language, formal?",
      "source_language: text; target_language: text; formal: boolean",
    ],
    ["team size (1-10, 11-50, 50+), industry", "team_size: 1-10|11-50|50+; industry: text"],
    [
      "RSVP: attending (yes/no), number of guests 0-4, dietary restrictions",
      "attending: boolean; number_of_guests: integer 0..4; dietary_restrictions: text",
    ],
    ["collect a shipping address", "shipping_address: text"],
    [
      "create a GitHub issue with title, body, and labels (any of bug, docs, question)",
      "title: text; body: text; labels: [bug|docs|question]",
    ],
    ["confirm deployment to production", "confirm: no|yes"],
    ["double-check before wiping the cache", "confirm: no|yes"],
    ["ask for confirmation before charging the customer $50", "confirm: no|yes"],
    ["delete user account, confirm and give a reason", "confirm: no|yes; reason: text"],
    ["database migration tool needs confirmation", "confirm: no|yes"],
    ["ask for the OTP", "secret(OTP)"],
    ["user needs to authenticate with GitHub", "sign-in(authenticate with GitHub)"],
    [
      "subscribe to a plan: tier (basic, pro), billing cycle monthly or yearly, credit card",
      "tier: basic|pro; billing_cycle: monthly|yearly; payment(credit card)",
    ],
    ["ask for SSN and date of birth", "date_of_birth: date; secret(SSN)"],
    ["choose which columns to export: id, name, email", "columns: [id|name|email]"],
    [
      "schedule a post with text, publish date & time and an optional image URL",
      "text: text; publish_date_time: date-time; image_url?: uri",
    ],
    [
      "title (required), description (optional), estimate in hours",
      "title: text; description?: text; estimate: number",
    ],
    [
      "a form for event registration: attendee name, email, t-shirt size (S/M/L/XL), vegetarian?",
      "attendee_name: text; email: email; t_shirt_size: S|M|L|XL; vegetarian: boolean",
    ],
    ["need start date, end date, and max price", "start_date: date; end_date: date; max_price: number 0.."],
    ["flight search: from, to, date, passengers", "from: text; to: text; date: date; passengers: integer 1.."],
    ["ask for latitude and longitude", "latitude: number -90..90; longitude: number -180..180"],
    ["Ask the user if they want to continue", "confirm: no|yes"],
    ["should we notify the team?", "notify_team: boolean"],
    ["name and email are required, phone is optional", "name: text; email: email; phone?: text"],
    ["the user chooses a difficulty: easy, medium, hard", "difficulty: easy|medium|hard"],
    [
      "get a quote: company, number of employees, budget",
      "company: text; number_of_employees: integer 0..; budget: number 0..",
    ],
    [
      "movie tickets: movie title, showtime, seats (max 10), 3D?",
      "movie_title: text; showtime: text; seats: integer 1..10; field_3d: boolean",
    ],
    ["enter your email", "email: email"],
    [
      "count: int 1..100, ratio: float >= 0.5, note?: string (max 200)",
      "count: integer 1..100; ratio: number 0.5..; note?: text ..200",
    ],
    [
      "survey with age, gender (male, female, other, prefer not to say) and comments",
      "age: integer 0..; gender: male|female|other|prefer not to say; comments: text",
    ],
    ["let me pick the output format: json, yaml or csv (default json)", "output_format?: json|yaml|csv = json"],
    ["get the weather for a city", "city: text"],
    ["deploy to staging or production", "target: staging|production"],
    ["ask for a hostname and a port, default 8080", "hostname: text; port?: integer = 8080"],
    [
      "expense claim needs the amount, a receipt URL and the date of purchase",
      "amount: number 0..; receipt_url: uri; date_of_purchase: date",
    ],
    ["ask for their favourite animal", "favourite_animal: text"],
    [
      "Log a workout: exercise, sets, reps, weight in kg",
      "exercise: text; sets: integer 0..; reps: integer 0..; weight: number 0..",
    ],
    ["Ask for name and phone. The phone is optional.", "name: text; phone?: text"],
    ["update the user's email and phone number", "email: email; phone_number: text"],
    ["select toppings from ham, corn and onion", "toppings: [ham|corn|onion]"],
    ["Ask for the page size. The default is 20.", "page_size?: integer = 20"],
    ["new product: name, price, SKU, in stock?", "name: text; price: number 0..; sku: text; in_stock: boolean"],
    [
      "I want to ask the user which environment to deploy to (dev, staging, prod) and whether to run migrations",
      "environment: dev|staging|prod; run_migrations: boolean",
    ],
    ["Ask for the recipient's email and an optional message", "recipient_email: email; message?: text"],
    [
      "cancel an order: order number, reason (changed my mind / found cheaper / other), refund to original payment method?",
      "order_number: text; reason: changed my mind|found cheaper|other; refund_to_original_payment_method: boolean",
    ],
    [
      "collect a bug report: title, steps to reproduce, severity (1-5), browser",
      "title: text; steps_to_reproduce: text; severity: integer 1..5; browser: text",
    ],
    ["get delivery address and preferred delivery date", "delivery_address: text; preferred_delivery_date: date"],
    [
      "Need a username between 3 and 20 characters and a bio up to 160 characters",
      "username: text 3..20; bio: text ..160",
    ],
    [
      "create a calendar event called X with start time, end time, attendees (comma separated emails)",
      "start_time: text; end_time: text; attendees: text",
    ],
    [
      "book a hotel: city, check-in, check-out, guests (1 to 8), breakfast included?",
      "city: text; check_in: date; check_out: date; guests: integer 1..8; breakfast_included: boolean",
    ],
    [
      "sign up for the newsletter with email and topics (multi-select: tech, design, business)",
      "email: email; topics: [tech|design|business]",
    ],
    ["pick any of: email, sms, push", "option: [email|sms|push]"],
    ["ask for age (integer, 0-120) and height in cm", "age: integer 0..120; height: number 0.."],
    ["Please confirm the transfer of $500", "confirm: no|yes"],
    [
      "set the thermostat: target temperature 10 to 30, mode (heat, cool, auto)",
      "target_temperature: number 10..30; mode: heat|cool|auto",
    ],
    [
      "request time off - start date, end date, type (vacation, sick, personal), notes (optional)",
      "start_date: date; end_date: date; type: vacation|sick|personal; notes?: text",
    ],
    ["name (string), age (number, optional), subscribed (boolean)", "name: text; age?: number; subscribed: boolean"],
    ["ask the user for a yes/no on enabling telemetry", "enabling_telemetry: boolean"],
    [
      "upload settings: bucket name, region, public (yes or no), AWS secret access key",
      "bucket_name: text; region: text; public: boolean; secret(AWS secret access key)",
    ],
    [
      "choose a model (gpt-4o, claude, gemini), max output tokens 1-4096, stream responses?",
      "model: gpt-4o|claude|gemini; max_output_tokens: integer 1..4096; stream_responses: boolean",
    ],
    ["get the user's consent to the terms of service", "consent_to_terms_of_service: boolean"],
    ["ask for a start and end time", "start_time: text; end_time: text"],
    ["phone number and best time to call", "phone_number: text; best_time_to_call: text"],
    [
      'the tool needs to know the repo URL and the branch name (defaults to "main")',
      "repo_url: uri; branch_name?: text = main",
    ],
    [
      "ticket triage: choose severity from sev1, sev2, sev3; assignee; optional ETA date",
      "severity: sev1|sev2|sev3; assignee: text; eta_date?: date",
    ],
    ["ask for their home address and credit card number", "home_address: text; payment(credit card number)"],
    ["Enter a discount percentage from 0 to 50", "discount_percentage: number 0..50"],
    ["pick 2 to 4 colors from red, green, blue, yellow, black", "colors: [red|green|blue|yellow|black] 2..4"],
    ["ask for email or phone", "email_or_phone: text"],
    ["get user approval before running a shell command", "decision: reject|approve"],
    [
      'query: string, limit?: number = 10, sort: "asc" | "desc" = "asc"',
      "query: text; limit?: number = 10; sort?: asc|desc = asc",
    ],
    ["a quantity no greater than 20 and a price greater than 0", "quantity: integer 1..20; price: number 0.."],
    ["reset the password", "secret(password)"],
    ["ask for the wifi name and password", "wifi_name: text; secret(password)"],
    [
      "Invite people to a workspace: emails, role (owner, member or guest), send welcome email (default yes)",
      "emails: text; role: owner|member|guest; send_welcome_email?: boolean = true",
    ],
    [
      "donation form: amount in dollars, one-time or monthly, anonymous?",
      "amount: number 0..; option: one-time|monthly; anonymous: boolean",
    ],
    ["timeout (default: 5)", "timeout?: number = 5"],
    ["seats (min: 1, max: 5)", "seats: integer 1..5"],
    ["contact method (email, phone)", "contact_method: email|phone"],
    ["topics (multi-select: tech, design)", "topics: [tech|design]"],
    ["shipping method: standard, express", "shipping_method: standard|express"],
    ["new role: name, description", "name: text; description: text"],
    ["children under 12 and a title under 50 characters", "children: integer 0..11; title: text ..49"],
    ["size small, medium or large", "size: small|medium|large"],
    [
      "name, age (18+), country (US, CA, UK), newsletter opt-in",
      "name: text; age: integer 18..; country: US|CA|UK; newsletter_opt_in: boolean",
    ],
    ["date (YYYY-MM-DD), time (HH:MM), location (e.g. Paris, London)", "date: date; time: text; location: text"],
    ["color (hex code), opacity (0.0-1.0)", "color: text; opacity: number 0..1"],
    ["ask the user to confirm and optionally add a note", "confirm: no|yes; note?: text"],
    ["a form to collect name and email", "name: text; email: email"],
    ["name; email; age", "name: text; email: email; age: integer 0.."],
    [
      "Book a flight from Tokyo to Paris",
      "destination: text; departure_date: date; return_date: date; number_of_travelers: integer 1..",
    ],
    ["ask the user whether to delete the file", "confirm: no|yes"],
  ])("%j", reads);
});
