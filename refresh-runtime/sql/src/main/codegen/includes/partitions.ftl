<#-- The clauses that make and name partitions. -->

/** The partition column, or null if there is no such clause. */
Name PartitionBy() : { Name column = null; }
{
  [
    LOOKAHEAD({ at(PARTITION) || atWord("logical") }) [ <IDENTIFIER> ] <PARTITION> <BY>
    [
      LOOKAHEAD({ at(RANGE) || atWord("hash") }) ( <RANGE> | <IDENTIFIER> )
      { refuse("PARTITION BY " + keyword() + ", unlike LIST,"); }
    ]
    Keyword("list") <LPAREN> column = SimpleName()
    [
      <COMMA> { refuse("a partition key of several columns"); }
    | <LPAREN> { refuse("an expression as a partition key"); }
    ]
    <RPAREN>
  ]
  { return column; }
}

StatementNode PartitionOf(Name table, Set<Modifier> modifiers) : { Name parent; StatementNode node; }
{
  <PARTITION> Keyword("of") parent = QualifiedName() node = PartitionBounds(table, parent, modifiers)
  { return node; }
}

CreatePartitionNode PartitionBounds(Name table, Name parent, Set<Modifier> modifiers) :
{ List<SqlNode> values = new ArrayList<SqlNode>(); List<Option> options = List.of(); }
{
  [ <DEFAULT_> { refuse("a DEFAULT partition, as the table itself takes every value,"); } ]
  <FOR> <VALUES> [ ( <FROM> | <WITH> ) { refuse("FOR VALUES " + keyword() + ", unlike IN,"); } ]
  <IN> <LPAREN> ExpressionCommaList2(values) <RPAREN> [ <WITH> options = Options() ]
  { return new CreatePartitionNode(source, table, parent, values, options, modifiers); }
}

/** Any number of PARTITION (column = value, ...). */
List<PartitionName> PartitionNames() : { List<PartitionName> names = new ArrayList<PartitionName>(); }
{
  (
    <PARTITION> <LPAREN> PartitionName(names) ( <COMMA> PartitionName(names) )* <RPAREN> [ <COMMA> ]
  )*
  { return names; }
}

void PartitionName(List<PartitionName> names) : { Name column; SqlNode value; }
{
  column = SimpleName() <EQUALS> value = Expression() { names.add(new PartitionName(column, value)); }
}
