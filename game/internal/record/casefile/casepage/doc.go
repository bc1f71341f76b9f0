// Package casepage shows a case as HTML: the self-contained report, and the plots and pictures that the casebook's
// pages share with it. It is apart from casefile so that the browser game, which has review mode, carries no templates.
package casepage
