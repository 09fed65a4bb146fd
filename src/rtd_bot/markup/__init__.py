"""Any markup into styled spans, and a document into any markup."""
