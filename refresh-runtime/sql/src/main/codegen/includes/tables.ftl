<#-- The statements that make and drop tables and schemas. -->

StatementNode Create() : { StatementNode node; }
{
  <CREATE>
  (
    node = CreateTable() | node = CreateDynamicTable() | node = CreateView()
  | LOOKAHEAD({ atWord("schema") }) node = CreateSchema()
  | node = CreateExtension()
  )
  { return node; }
}

void IfNotExists(Set<Modifier> modifiers) : {}
{
  [ LOOKAHEAD(2) <IF> <NOT> <EXISTS> { modifiers.add(Modifier.IF_NOT_EXISTS); } ]
}

void IfExists(Set<Modifier> modifiers) : {}
{
  [ LOOKAHEAD(2) <IF> <EXISTS> { modifiers.add(Modifier.IF_EXISTS); } ]
}

void Cascade(Set<Modifier> modifiers) : {}
{
  [ <CASCADE> { modifiers.add(Modifier.CASCADE); } | <RESTRICT> ]
}

StatementNode CreateTable() :
{
  Set<Modifier> modifiers = noModifiers(); Name table, partitionBy; QueryNode query; StatementNode node;
  List<TableElement> elements = new ArrayList<TableElement>();
  List<KeyDefinition> keys = new ArrayList<KeyDefinition>();
  List<Name> columns = List.of(); List<Option> options = List.of();
}
{
  <TABLE> IfNotExists(modifiers) table = QualifiedName()
  (
    LOOKAHEAD({ at(LPAREN) && getToken(3).kind != COMMA && getToken(3).kind != RPAREN })
    <LPAREN> TableElement(elements, keys) ( <COMMA> TableElement(elements, keys) )* <RPAREN>
    partitionBy = PartitionBy() [ <WITH> options = Options() ]
    { return new CreateTableNode(source, table, elements, keys, partitionBy, options, modifiers); }
  | LOOKAHEAD({ at(PARTITION) && getToken(2).kind != BY })
    node = PartitionOf(table, modifiers) { return node; }
  | LOOKAHEAD({ true }) [ columns = ColumnNames() ] partitionBy = PartitionBy()
    [ <WITH> options = Options() ] <AS> query = QueryWithText()
    [
      <WITH> [ LOOKAHEAD({ atWord("no") }) <IDENTIFIER> { modifiers.add(Modifier.NO_DATA); } ]
      Keyword("data")
    ]
    { return new CreateTableAsNode(source, table, columns, partitionBy, options, query, modifiers); }
  )
}

void TableElement(List<TableElement> elements, List<KeyDefinition> keys) : { TableElement element; }
{
  ( element = ColumnDefinition(keys) | element = Like() ) { elements.add(element); }
| TableConstraint(keys)
}

ColumnDefinition ColumnDefinition(List<KeyDefinition> keys) :
{
  Name name, constraint; SqlType type; ExpressionText value = null;
  Set<Modifier> modifiers = noModifiers();
}
{
  name = SimpleName() type = Type()
  (
    constraint = ConstraintName()
    (
      <NOT> <NULL> { modifiers.add(Modifier.NOT_NULL); }
    | <NULL>
    | <DEFAULT_> { checkFirstDefault(value); } value = DefaultValue()
    | PrimaryKey(keys) { keys.add(new KeyDefinition(constraint, List.of(name))); }
    | <COLLATE> Identifier() { checkCollation(); }
    | ( <UNIQUE> | <CHECK> | <REFERENCES> ) { refuse(keyword() + " on a column"); }
    )
  )*
  [ LOOKAHEAD({ atWord("generated") }) <IDENTIFIER> { refuse("a generated column"); } ]
  { return new ColumnDefinition(name, type, value, modifiers); }
}

/** It ends before NOT, which starts a constraint. */
ExpressionText DefaultValue() : { SqlNode value; Token first = getToken(1); }
{
  value = OtherOperation() { return new ExpressionText(textFrom(first), value); }
}

Name ConstraintName() : { Name name = null; }
{
  [ <CONSTRAINT> name = SimpleName() ] { return name; }
}

void TableConstraint(List<KeyDefinition> keys) : { Name name; List<Name> columns; }
{
  name = ConstraintName()
  (
    PrimaryKey(keys) columns = ColumnNames() { keys.add(new KeyDefinition(name, columns)); }
  | ( <UNIQUE> | <CHECK> ) { refuse(keyword() + " on a table"); }
  | <FOREIGN> { refuse("FOREIGN KEY"); }
  )
}

void PrimaryKey(List<KeyDefinition> keys) : {}
{
  <PRIMARY> { checkFirstKey(keys); } <KEY>
}

LikeClause Like() :
{ Name table; Token verb; Set<LikeClause.Part> parts = new HashSet<LikeClause.Part>(); }
{
  <LIKE> table = QualifiedName()
  (
    LOOKAHEAD({ atWord("including", "excluding") }) verb = <IDENTIFIER>
    { choose(verb, parts); } Label()
  )*
  { return new LikeClause(table, parts); }
}

StatementNode CreateDynamicTable() :
{
  Set<Modifier> modifiers = noModifiers(); Name table, partitionBy; QueryNode query;
  List<Name> columns = List.of(); List<Option> options = List.of();
}
{
  <DYNAMIC> <TABLE> IfNotExists(modifiers) table = QualifiedName()
  [ LOOKAHEAD({ at(LPAREN) }) { refuseColumnDefinitions(); } columns = ColumnNames() ]
  partitionBy = PartitionBy() [ <WITH> options = Options() ] <AS> query = QueryWithText()
  {
    return new CreateDynamicTableNode(
        source, table, columns, partitionBy, options, query, modifiers);
  }
}

StatementNode CreateView() :
{ Set<Modifier> modifiers = noModifiers(); Name view; QueryNode query; List<Name> columns = List.of(); }
{
  [ <OR> Keyword("replace") { modifiers.add(Modifier.OR_REPLACE); } ]
  <VIEW> view = QualifiedName() [ columns = ColumnNames() ]
  [ <WITH> { refuse("an option of a view"); } ] <AS> query = QueryWithText()
  [ <WITH> { refuse("WITH CHECK OPTION"); } ]
  { return new CreateViewNode(source, view, columns, query, modifiers); }
}

void TableKind(Set<Modifier> modifiers) : {}
{
  [ <DYNAMIC> { modifiers.add(Modifier.DYNAMIC); } ] <TABLE>
| <VIEW> { modifiers.add(Modifier.VIEW); }
}

StatementNode CreateSchema() : { Set<Modifier> modifiers = noModifiers(); Name name, owner = null; }
{
  <IDENTIFIER> IfNotExists(modifiers) name = SimpleName()
  [ LOOKAHEAD({ atWord("authorization") }) <IDENTIFIER> owner = RoleName() ]
  {
    List<Name> names = owner == null ? List.of(name) : List.of(name, owner);
    return new SchemaNode(source, SchemaNode.Action.CREATE, names, modifiers);
  }
}

StatementNode CreateExtension() : {}
{
  Keyword("extension") IfNotExists(noModifiers()) Identifier()
  {
    if (!"roaringbitmap".equals(token.image)) {
      refuse("the extension " + token.image);
    }
    return new NeedlessNode(source, "CREATE EXTENSION", List.<Name>of());
  }
}

StatementNode Drop() :
{ Set<Modifier> modifiers = noModifiers(); List<Name> names = new ArrayList<Name>(); Name name; }
{
  <DROP>
  (
    TableKind(modifiers) IfExists(modifiers) names = QualifiedNames() Cascade(modifiers)
    { return new DropTableNode(source, names, modifiers); }
  | Keyword("schema") IfExists(modifiers) name = SimpleName() { names.add(name); }
    ( <COMMA> name = SimpleName() { names.add(name); } )* Cascade(modifiers)
    { return new SchemaNode(source, SchemaNode.Action.DROP, names, modifiers); }
  )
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
