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
