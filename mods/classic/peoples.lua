-- There are no towns, and so no routes, faiths, famine or plague; and no rulers.
remove.family "towns"
remove.family "rulers"
