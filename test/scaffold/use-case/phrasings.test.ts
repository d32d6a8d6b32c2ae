import { expect, test } from "vitest";
import { understand } from "../../../server/src/scaffold/use-case";
import { sketch } from "./sketch";

test.each([
  ["ask for first name and city", "first_name: text; city: text"],
  ["needs color or black and white, and double-sided", "option: color|black and white; double_sided: boolean"],
  ["scale the cluster to between 1 and 20 nodes", "nodes: integer 1..20"],
  ["set the thermostat to a temperature from 16 to 28 degrees", "temperature: number 16..28"],
  ["rename the file to a new name", "new_name: text"],
  ["ask which branch to merge and whether to squash", "branch: text; squash: boolean"],
  ["before dropping the table, make sure the user really wants it", "confirm: no|yes"],
  ["user must accept the terms and conditions", "confirm: no|yes"],
  ["select any of email, SMS and push for notifications", "notifications: [email|SMS|push]"],
  ["ask the reviewer to approve the expense, with an optional comment", "decision: reject|approve; comment?: text"],
  ["ask for a discount percentage no higher than 50", "discount_percentage: number 0..50"],
  ["transfer money: from account, to account", "from_account: text; to_account: text"],
  ["let the user choose light or dark theme", "theme: light|dark"],
  ["invite a teammate by email with role admin, editor or viewer", "email: email; role: admin|editor|viewer"],
  ["ask for a name first, then the email", "name: text; email: email"],
  ["open a ticket: subject, priority P1-P3", "subject: text; priority: P1|P2|P3"],
  ["ask for a positive number of tickets", "number_of_tickets: integer 1.."],
  ["優先度を高・中・低から選択、期限は任意", "priority: 高|中|低; deadline?: date"],
  ["ユーザー名は3文字以上20文字以下", "user_name: text 3..20"],
  ["満足度を5段階で評価し、コメントは任意", "satisfaction: integer 1..5; comment?: text"],
  ["カラーか白黒かを選択", "option: カラー|白黒"],
  ["ノード数を1から20の間で指定してクラスタを拡張する", "node_count: integer 1..20"],
  ["好きな言語を複数選択（Python、Go、Rust）", "favorite_language: [Python|Go|Rust]"],
  ["APIキーとリージョンを設定する", "region: text; secret(APIキー)"],
  ["予算を円で入力（1000以上）", "budget: number 1000.."],
  ["名前を聞いて、メルマガを購読するか確認する", "name: text; メルマガを購読: boolean"],
])("reads %j", (text, expected) => expect(sketch(understand(text))).toBe(expected));

const STAY = "check_in_date: date; check_out_date: date";

test.each([
  ["book a hotel room for 2 to 4 guests", `${STAY}; number_of_guests: integer 2..4`],
  ["book a hotel for 2 to 4 guests for 1 to 7 nights", `${STAY}; number_of_guests: integer 2..4; nights: integer 1..7`],
  ["reserve a table for up to 8 people", "name: text; date: date; time: text; party_size: integer 1..8"],
  ["book a table for 2-8 people: name, date", "name: text; date: date; people: integer 2..8"],
  ["schedule a meeting for 60 to 120 minutes", "title: text; start_date_time: date-time; duration: number 60..120"],
  ["order 1-10 pizzas, size S/M/L", "size: S|M|L; number_of_pizzas: integer 1..10"],
  ["print up to 100 copies", "copies: integer 1..100"],
  ["set the timeout between 5 and 60 seconds", "timeout: number 5..60"],
  ["withdraw up to $500", "amount: number 0..500"],
  ["renew the subscription for 1, 6 or 12 months", "duration: 1|6|12"],
  ["ask for age, must be 18 or over", "age: integer 18.."],
  ["delete up to 5 files", "confirm: no|yes"],
])("reads the quantity in %j", (text, expected) => expect(sketch(understand(text))).toBe(expected));

test.each([
  ["apply a coupon code if they have one", "coupon_code?: text"],
  ["ask for the order number and a photo URL if there is one", "order_number: text; photo_url?: uri"],
  ["ask for their name and, if they like, a nickname", "name: text; nickname?: text"],
  ["ask for a phone number if they want a call back", "phone_number?: text"],
  ["ask for their email and if they want a newsletter", "email: email; newsletter: boolean"],
  ["delete a branch if they want to", "confirm: no|yes"],
  ["create a backup if possible", "refused"],
])("reads the condition in %j", (text, expected) => expect(sketch(understand(text))).toBe(expected));

test.each([
  ["move the card to a different column", "column: text"],
  ["translate the text into another language", "language: text"],
  ["swap the seat for a different one", "seat: text"],
  ["transfer between 10 and 5000 dollars to another account", "amount: number 10..5000; account: text"],
  [
    "convert an amount from one currency to another",
    "amount: number 0..; source_currency: text; target_currency: text",
  ],
  ["rename the project", "new_name: text"],
  ["reschedule the appointment to a new date", "new_date: date"],
  ["confirm before switching to another branch", "confirm: no|yes"],
  ["log in with a different account", "sign-in(log in with a different account)"],
])("reads what is to change in %j", (text, expected) => expect(sketch(understand(text))).toBe(expected));
