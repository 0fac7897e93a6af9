<#-- The statements that make, change and drop tables. -->

StatementNode Create() : { StatementNode node; }
{
  <CREATE> ( node = CreateTable() | node = CreateDynamicTable() ) { return node; }
}

void IfNotExists(Set<Modifier> modifiers) : {}
{
  [ LOOKAHEAD(2) <IF> <NOT> <EXISTS> { modifiers.add(Modifier.IF_NOT_EXISTS); } ]
}

StatementNode CreateTable() :
{
  Set<Modifier> modifiers = noModifiers(); Name table;
  List<ColumnDefinition> columns = new ArrayList<ColumnDefinition>();
  List<Name> key = new ArrayList<Name>();
}
{
  <TABLE> IfNotExists(modifiers) table = QualifiedName() [ <AS> { refuse("CREATE TABLE AS"); } ]
  <LPAREN> TableElement(columns, key) ( <COMMA> TableElement(columns, key) )* <RPAREN>
  [ <PARTITION> { refuse("PARTITION BY"); } | <WITH> { refuse("WITH on a table"); } ]
  { return new CreateTableNode(source, table, columns, key, modifiers); }
}

void TableElement(List<ColumnDefinition> columns, List<Name> key) :
{ Name name; SqlType type; List<Name> names; Set<Modifier> modifiers = noModifiers(); }
{
  name = SimpleName() type = Type()
  (
    [ <CONSTRAINT> Identifier() ]
    (
      <NOT> <NULL> { modifiers.add(Modifier.NOT_NULL); }
    | <NULL>
    | PrimaryKey(key) { key.add(name); }
    | <COLLATE> Identifier() { checkCollation(); }
    | ( <DEFAULT_> | <UNIQUE> | <CHECK> | <REFERENCES> ) { refuse(keyword() + " on a column"); }
    )
  )*
  { columns.add(new ColumnDefinition(name, type, modifiers)); }
| [ <CONSTRAINT> Identifier() ]
  (
    PrimaryKey(key) names = ColumnNames() { key.addAll(names); }
  | ( <UNIQUE> | <CHECK> | <LIKE> ) { refuse(keyword() + " on a table"); }
  | <FOREIGN> { refuse("FOREIGN KEY"); }
  )
}

void PrimaryKey(List<Name> key) : {}
{
  <PRIMARY> { checkFirstKey(key); } <KEY>
}

StatementNode CreateDynamicTable() :
{
  Set<Modifier> modifiers = noModifiers(); Name table; QueryNode query;
  List<Name> columns = List.of(); List<Option> options = List.of();
}
{
  <DYNAMIC> <TABLE> IfNotExists(modifiers) table = QualifiedName() [ columns = ColumnNames() ]
  [ <PARTITION> { refuse("PARTITION BY"); } ]
  [ <WITH> options = Options() ] <AS> query = QueryWithText()
  { return new CreateDynamicTableNode(source, table, columns, options, query, modifiers); }
}

StatementNode AlterDynamicTable() :
{
  Name table;
  AlterDynamicTableNode.Action action;
  List<Option> options = List.of();
  QueryNode query = null;
}
{
  <ALTER> <DYNAMIC> <TABLE> table = QualifiedName()
  (
    <SET> options = Options() { action = AlterDynamicTableNode.Action.SET; }
  | <SUSPEND> { action = AlterDynamicTableNode.Action.SUSPEND; }
  | <RESUME> { action = AlterDynamicTableNode.Action.RESUME; }
  | <AS> query = QueryWithText() { action = AlterDynamicTableNode.Action.REDEFINE; }
  | LOOKAHEAD({ atWord("rename") }) <IDENTIFIER> { refuse("RENAME"); action = null; }
  )
  { return new AlterDynamicTableNode(source, table, action, options, query); }
}

StatementNode Drop() : { Set<Modifier> modifiers = noModifiers(); List<Name> tables; }
{
  <DROP> [ <DYNAMIC> { modifiers.add(Modifier.DYNAMIC); } ] <TABLE>
  [ LOOKAHEAD(2) <IF> <EXISTS> { modifiers.add(Modifier.IF_EXISTS); } ]
  tables = QualifiedNames() [ <CASCADE> { modifiers.add(Modifier.CASCADE); } | <RESTRICT> ]
  { return new DropTableNode(source, tables, modifiers); }
}

/** CASCADE follows foreign keys, of which there are none. */
StatementNode Truncate() : { List<Name> tables; }
{
  <TRUNCATE> [ <TABLE> ] [ <ONLY> ] tables = QualifiedNames() [ <CASCADE> | <RESTRICT> ]
  { return new TruncateNode(source, tables); }
}

StatementNode Insert() : { Name table; List<Name> columns = List.of(); SqlNode rows; }
{
  <INSERT> <INTO> table = QualifiedName()
  [ LOOKAHEAD({ at(LPAREN) && !atParenthesizedQuery() }) columns = ColumnNames() ]
  ( rows = Query() | <DEFAULT_> { refuse("DEFAULT VALUES"); rows = null; } )
  [ <ON> { refuse("ON CONFLICT"); } ] NoReturning()
  { return new InsertNode(source, table, columns, rows); }
}

StatementNode Update() :
{
  Name table, alias = null; SqlNode where;
  List<Name> columns = new ArrayList<Name>(); List<SqlNode> values = new ArrayList<SqlNode>();
}
{
  <UPDATE> [ <ONLY> ] table = QualifiedName()
  [ LOOKAHEAD({ !at(SET) }) [ <AS> ] alias = SimpleName() ]
  <SET> Assignment(columns, values) ( <COMMA> Assignment(columns, values) )*
  [ <FROM> { refuse("UPDATE with FROM"); } ] where = WhereOpt() NoReturning()
  { return new UpdateNode(source, table, alias, columns, values, where); }
}

void Assignment(List<Name> columns, List<SqlNode> values) : { Name column; SqlNode value; }
{
  column = SimpleName() <EQUALS> value = Expression() { columns.add(column); values.add(value); }
| <LPAREN> { refuse("assigning to a list of columns"); }
}

StatementNode Delete() : { Name table, alias = null; SqlNode where; }
{
  <DELETE> <FROM> [ <ONLY> ] table = QualifiedName() [ [ <AS> ] alias = SimpleName() ]
  [ <USING> { refuse("DELETE with USING"); } ] where = WhereOpt() NoReturning()
  { return new DeleteNode(source, table, alias, where); }
}

void NoReturning() : {}
{
  [ <RETURNING> { refuse("RETURNING"); } ]
}

StatementNode Copy() :
{
  Name table = null; List<Name> columns = List.of(); QueryNode query = null; String file = null;
  CopyNode.Direction direction = CopyNode.Direction.TO;
  List<Option> options = new ArrayList<Option>();
}
{
  <COPY>
  (
    <LPAREN> query = QueryWithText() <RPAREN> <TO>
  | table = QualifiedName() [ columns = ColumnNames() ]
    ( <TO> | <FROM> { direction = CopyNode.Direction.FROM; } )
  )
  (
    <STRING> { file = token.image; } | <STDIN> | <STDOUT>
  | LOOKAHEAD({ atWord("program") }) <IDENTIFIER> { refuse("COPY with PROGRAM"); }
  )
  [ <WITH> ] ( options = Options() | ( OlderCopyOption(options) )* )
  [ <WHERE> { refuse("COPY with WHERE"); } ]
  { return new CopyNode(source, direction, table, columns, query, file, options); }
}

void OlderCopyOption(List<Option> options) :
{ Name name; List<String> values = new ArrayList<String>(); }
{
  (
    ( <BINARY> | LOOKAHEAD({ atWord("csv") }) <IDENTIFIER> )
    { name = name("format"); values.add(token.image); }
  | LOOKAHEAD({ atWord("force") }) <IDENTIFIER>
    (
      <NOT> <NULL> { name = name("force_not_null"); }
    | ( <NULL> | <IDENTIFIER> ) { name = name("force_" + token.image); }
    )
    Words(values)
  | ( <IDENTIFIER> | <NULL> | <ESCAPE> ) { name = name(token.image); }
    [ [ <AS> ] <STRING> { values.add(token.image); } ]
  )
  { options.add(new Option(name, values)); }
}

List<Option> Options() : { List<Option> options = new ArrayList<Option>(); }
{
  <LPAREN> Option(options) ( <COMMA> Option(options) )* <RPAREN> { return options; }
}

void Option(List<Option> options) :
{ Name name; String word; List<String> values = new ArrayList<String>(); }
{
  Label() { name = name(token.image); }
  [ [ <EQUALS> ] ( word = Word() { values.add(word); } | <LPAREN> Words(values) <RPAREN> ) ]
  { options.add(new Option(name, values)); }
}

void Words(List<String> words) : { String word; }
{
  word = Word() { words.add(word); } ( <COMMA> word = Word() { words.add(word); } )*
}

/** The value of an option or a setting. */
String Word() : { Token sign; }
{
  ( Label() | <STRING> | <NUMBER> | <STAR> ) { return token.image; }
| sign = <SIGN> <NUMBER> { return sign.image + token.image; }
}
