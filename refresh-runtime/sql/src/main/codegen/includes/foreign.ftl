<#-- The statements about foreign servers and tables. -->

StatementNode Foreign() :
{
  Set<Modifier> modifiers = noModifiers(); ForeignNode.Action action;
  List<Name> names = new ArrayList<Name>(); List<Option> options = new ArrayList<Option>();
  List<ColumnDefinition> columns = new ArrayList<ColumnDefinition>();
}
{
  (
    <CREATE>
    (
      <FOREIGN> <TABLE> IfNotExists(modifiers) { names.add(QualifiedName()); }
      <LPAREN> ForeignColumn(columns) ( <COMMA> ForeignColumn(columns) )* <RPAREN>
      Keyword("server") { action = ForeignNode.Action.CREATE_FOREIGN_TABLE; }
    | <IDENTIFIER> IfNotExists(modifiers) { names.add(SimpleName()); }
      <FOREIGN> Keyword("data") Keyword("wrapper") { action = ForeignNode.Action.CREATE_SERVER; }
    )
    { names.add(SimpleName()); }
    [ LOOKAHEAD({ atWord("options") }) ForeignOptions(options) ]
  | <ALTER> <IDENTIFIER> { names.add(SimpleName()); action = ForeignNode.Action.ALTER_SERVER; }
    ForeignOptions(options)
  | <DROP>
    (
      <FOREIGN> <TABLE> IfExists(modifiers) names = QualifiedNames() Cascade(modifiers)
      { modifiers.add(Modifier.FOREIGN); return new DropTableNode(source, names, modifiers); }
    | <IDENTIFIER> IfExists(modifiers) { names.add(SimpleName()); } Cascade(modifiers)
      { action = ForeignNode.Action.DROP_SERVER; }
    )
  )
  { return new ForeignNode(source, action, names, columns, options, modifiers); }
}

void ForeignColumn(List<ColumnDefinition> columns) :
{ List<KeyDefinition> keys = new ArrayList<KeyDefinition>(); ColumnDefinition column; }
{
  column = ColumnDefinition(keys)
  {
    if (!keys.isEmpty() || column.defaultValue().isPresent()) {
      refuse("a primary key or a default in a foreign table");
    }
    columns.add(column);
  }
}

void ForeignOptions(List<Option> options) : {}
{
  Keyword("options") <LPAREN> ForeignOption(options) ( <COMMA> ForeignOption(options) )* <RPAREN>
}

/** ADD and SET before a name mean the same. */
void ForeignOption(List<Option> options) : { Name name; String verb = "add"; }
{
  [ LOOKAHEAD({ getToken(2).kind != STRING && List.of("add", "set", "drop").contains(getToken(1).image) })
    Label() { verb = token.image; } ]
  Label() { name = name(token.image); }
  (
    LOOKAHEAD({ "drop".equals(verb) }) { options.add(new Option(name, List.<String>of())); }
  | <STRING> { options.add(new Option(name, List.of(token.image))); }
  )
}
