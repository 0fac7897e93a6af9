StatementNode StatementEof() : { StatementNode node; Name table; List<PartitionName> partitions; }
{
  { if (!atAccess() && !atForeign()) { refuseOtherStatements(); } }
  (
    LOOKAHEAD({ atAccess() }) node = Access()
  | LOOKAHEAD({ atForeign() }) node = Foreign()
  | LOOKAHEAD({ at(FETCH) || atWord("declare", "close", "deallocate", "discard") }) node = CursorStatement()
  | LOOKAHEAD({ atChange() }) node = Change()
  | node = QueryWithText() | node = Truncate() | node = Copy() | node = Create() | node = Alter()
  | node = Drop() | node = Explain() | node = Call() | node = Setting() | node = Transaction()
  | LOOKAHEAD({ atWord("comment") }) node = Comment()
  | LOOKAHEAD({ at(ANALYZE) || atWord("vacuum") }) node = Maintenance()
  | <REFRESH> <DYNAMIC> <TABLE> table = QualifiedName() partitions = PartitionNames()
    { node = new RefreshNode(source, table, partitions); }
  )
  <EOF> { return node; }
}

StatementNode Explain() : { Name table; QueryNode query; }
{
  <EXPLAIN>
  (
    <DYNAMIC> <TABLE> table = QualifiedName() { return new ExplainDynamicTableNode(source, table); }
  | ( <ANALYZE> | <INSERT> | <UPDATE> | <DELETE> ) { refuse("EXPLAIN " + keyword()); return null; }
  | LOOKAHEAD({ at(LPAREN) && getToken(2).kind != LPAREN && !atParenthesizedQuery() })
    <LPAREN> { refuse("EXPLAIN with options"); return null; }
  | query = QueryWithText() { return new ExplainNode(source, query); }
  )
}

StatementNode Call() : { Name procedure; List<SqlNode> arguments = new ArrayList<SqlNode>(); }
{
  <CALL> procedure = QualifiedName() <LPAREN> [ ExpressionCommaList2(arguments) ] <RPAREN>
  { return new CallNode(source, procedure, arguments); }
}

StatementNode Setting() :
{
  Name name; List<String> values = new ArrayList<String>(), levels = new ArrayList<String>();
  Set<Modifier> modifiers = noModifiers();
}
{
  <SHOW> name = SettingName() { return new ShowNode(source, name); }
| <RESET> name = SettingName() { return new SetNode(source, name, values, Set.of(Modifier.RESET)); }
| <SET> [ LOOKAHEAD(1) ( <SESSION> | <LOCAL> { modifiers.add(Modifier.LOCAL); } ) ]
  (
    LOOKAHEAD({ at(TRANSACTION) || at(CHARACTERISTICS) && getToken(2).kind == AS })
    { name = name("transaction_read_only"); }
    [ <CHARACTERISTICS> <AS> { name = name("default_transaction_read_only"); } ] <TRANSACTION>
    (
      (
        <ISOLATION> IsolationLevel(levels)
      | <READ> ( <ONLY> | <WRITE> ) { values = List.of(token.kind == ONLY ? "on" : "off"); }
      )
      [ <COMMA> ]
    )+
    { if (values.isEmpty()) { name = name("transaction_isolation"); values = levels; } }
  | LOOKAHEAD({ atWord("role", "authorization") && getToken(2).kind != TO && getToken(2).kind != EQUALS })
    <IDENTIFIER> { name = name("role".equals(token.image) ? "role" : "session_authorization"); }
    ( LOOKAHEAD(1) <DEFAULT_> | Words(values) )
  | LOOKAHEAD(2) <TIME> <ZONE> { name = name("timezone"); }
    ( LOOKAHEAD(1) ( <DEFAULT_> | <LOCAL> ) | Words(values) )
  | LOOKAHEAD({ atWord("schema") && getToken(2).kind == STRING })
    <IDENTIFIER> { name = name("search_path"); } <STRING> { values.add(token.image); }
  | name = SettingName() ( <TO> | <EQUALS> ) ( LOOKAHEAD(1) <DEFAULT_> | Words(values) )
  )
  { return new SetNode(source, name, values, modifiers); }
}

Name SettingName() : { Name name; }
{
  LOOKAHEAD(2) <TIME> <ZONE> { return name("timezone"); }
| LOOKAHEAD(2) <TRANSACTION> <ISOLATION> <LEVEL> { return name("transaction_isolation"); }
| LOOKAHEAD({ at(SESSION) && getToken(2).kind == IDENTIFIER }) <SESSION> Keyword("authorization")
  { return name("session_authorization"); }
| <ALL> { return name("all"); }
| name = QualifiedName() { return name; }
}

void IsolationLevel(List<String> levels) : {}
{
  <LEVEL>
  (
    <SERIALIZABLE> { levels.add("serializable"); }
  | <REPEATABLE> <READ> { levels.add("repeatable read"); }
  | <READ> ( <COMMITTED> | <UNCOMMITTED> ) { levels.add("read " + token.image); }
  )
}

StatementNode Transaction() :
{ TransactionNode.Action action; Set<Modifier> modifiers = noModifiers(); }
{
  (
    ( <BEGIN> [ <WORK> | <TRANSACTION> ] | <START> <TRANSACTION> )
    (
      (
        <ISOLATION> IsolationLevel(new ArrayList<String>())
      | <READ> ( <WRITE> | <ONLY> { modifiers.add(Modifier.READ_ONLY); } )
      | [ <NOT> ] <DEFERRABLE>
      )
      [ <COMMA> ]
    )*
    { action = TransactionNode.Action.BEGIN; }
  | ( <COMMIT> | <END> ) [ <WORK> | <TRANSACTION> ] { action = TransactionNode.Action.COMMIT; }
  | ( <ROLLBACK> | <ABORT> ) [ <WORK> | <TRANSACTION> ] [ <TO> { refuse("a savepoint"); } ]
    { action = TransactionNode.Action.ROLLBACK; }
  )
  { return new TransactionNode(source, action, modifiers); }
}
