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
  ])("%j", reads);
});
