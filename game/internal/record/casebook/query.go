package casebook

import (
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// querier is the database, or a transaction on it.
type querier interface {
	Query(query string, values ...any) (*sql.Rows, error)
	Exec(query string, values ...any) (sql.Result, error)
}

// row is a pointer to a type that says where a query's columns go.
type row[T any] interface {
	*T
	columns() []any
}

// all returns a query's rows.
func all[T any, P row[T]](q querier, query string, values ...any) ([]T, error) {
	return collect(q, func(item *T) []any { return P(item).columns() }, query, values)
}

// column returns the rows of a query with one column.
func column[T any](q querier, query string, values ...any) ([]T, error) {
	return collect(q, func(item *T) []any { return []any{item} }, query, values)
}

// first takes the first of a query's rows, or returns ErrNotFound.
func first[T any](items []T, err error) (item T, _ error) {
	if err != nil {
		return item, err
	}
	if len(items) == 0 {
		return item, ErrNotFound
	}
	return items[0], nil
}

func collect[T any](q querier, columns func(*T) []any, query string, values []any) ([]T, error) {
	rows, err := q.Query(query, values...)
	if err != nil {
		return nil, err
	}
	defer func() { _ = rows.Close() }() // Err has what went wrong
	items := []T{}
	for rows.Next() {
		var item T
		if err := rows.Scan(columns(&item)...); err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	return items, rows.Err()
}

func exec(q querier, statement string, values ...any) error {
	_, err := q.Exec(statement, values...)
	return err
}

// jsonColumn stores a value as JSON.
type jsonColumn[T any] struct{ value *T }

func asJSON[T any](value *T) jsonColumn[T] { return jsonColumn[T]{value} }

func (c jsonColumn[T]) Value() (driver.Value, error) {
	text, err := json.Marshal(c.value)
	return string(text), err
}

func (c jsonColumn[T]) Scan(stored any) error {
	text, _ := stored.(string) // anything else is no JSON either
	return json.Unmarshal([]byte(text), c.value)
}

// timeColumn reads seconds since 1970.
type timeColumn struct{ time *time.Time }

func (c timeColumn) Scan(stored any) error {
	seconds, ok := stored.(int64)
	if !ok {
		return fmt.Errorf("%v is not a time", stored)
	}
	*c.time = time.Unix(seconds, 0).UTC()
	return nil
}
