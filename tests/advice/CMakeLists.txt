wyvern_test(advice_rules rules.c instances.c)
